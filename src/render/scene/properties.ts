export interface FontFace {
  family: string;
  weight: number;
  isItalic: boolean;
}

// Each of these stands for a type. An enum is its item's name, a reference is an id, and other values are flat lists.
const [NUMBER, FLAG, TEXT, LIST, FONT] = [0, false as boolean, "", [] as number[], {} as FontFace];
const [ENUM, BASE64, REFERENCE] = [TEXT, TEXT, NUMBER as number | undefined];

const TEXT_PROPERTIES = {
  Text: TEXT,
  FontFace: FONT,
  TextSize: NUMBER,
  TextScaled: FLAG,
  TextWrapped: FLAG,
  TextTruncate: ENUM,
  RichText: FLAG,
  LineHeight: NUMBER,
  MaxVisibleGraphemes: NUMBER,
  TextXAlignment: ENUM,
  TextYAlignment: ENUM,
  TextColor3: LIST,
  TextTransparency: NUMBER,
  TextStrokeColor3: LIST,
  TextStrokeTransparency: NUMBER,
};
const IMAGE_PROPERTIES = { Image: TEXT, ImageColor3: LIST, ImageTransparency: NUMBER };

// biome-ignore format: one class to a line or two
const BY_CLASS = {
  LayerCollector: { Enabled: FLAG, ZIndexBehavior: ENUM },
  ScreenGui: { DisplayOrder: NUMBER, ScreenInsets: ENUM, ClipToDeviceSafeArea: FLAG },
  BillboardGui: { Adornee: REFERENCE, AlwaysOnTop: FLAG, Size: LIST, SizeOffset: LIST, MaxDistance: NUMBER, ClipsDescendants: FLAG,
    StudsOffset: LIST, StudsOffsetWorldSpace: LIST, ExtentsOffset: LIST, ExtentsOffsetWorldSpace: LIST },
  SurfaceGui: { Adornee: REFERENCE, AlwaysOnTop: FLAG, Face: ENUM, CanvasSize: LIST, SizingMode: ENUM, PixelsPerStud: NUMBER },
  GuiObject: { Position: LIST, Size: LIST, AnchorPoint: LIST, Rotation: NUMBER, SizeConstraint: ENUM, AutomaticSize: ENUM,
    Visible: FLAG, ZIndex: NUMBER, LayoutOrder: NUMBER, ClipsDescendants: FLAG, Active: FLAG, Interactable: FLAG,
    BackgroundColor3: LIST, BackgroundTransparency: NUMBER, BorderColor3: LIST, BorderSizePixel: NUMBER, BorderMode: ENUM },
  TextLabel: TEXT_PROPERTIES,
  TextButton: TEXT_PROPERTIES,
  TextBox: { ...TEXT_PROPERTIES, PlaceholderText: TEXT, PlaceholderColor3: LIST },
  ImageLabel: IMAGE_PROPERTIES,
  ImageButton: IMAGE_PROPERTIES,
  CanvasGroup: { GroupTransparency: NUMBER },
  ScrollingFrame: { CanvasSize: LIST, CanvasPosition: LIST, AutomaticCanvasSize: ENUM, ScrollingEnabled: FLAG, ScrollingDirection: ENUM,
    ScrollBarThickness: NUMBER, ScrollBarImageColor3: LIST, ScrollBarImageTransparency: NUMBER,
    VerticalScrollBarInset: ENUM, HorizontalScrollBarInset: ENUM, VerticalScrollBarPosition: ENUM },
  UIGridStyleLayout: { FillDirection: ENUM, HorizontalAlignment: ENUM, VerticalAlignment: ENUM, SortOrder: ENUM },
  UIListLayout: { Padding: LIST, Wraps: FLAG, HorizontalFlex: ENUM, VerticalFlex: ENUM, ItemLineAlignment: ENUM },
  UIGridLayout: { CellSize: LIST, CellPadding: LIST, FillDirectionMaxCells: NUMBER, StartCorner: ENUM },
  UITableLayout: { Padding: LIST, MajorAxis: ENUM, FillEmptySpaceColumns: FLAG, FillEmptySpaceRows: FLAG },
  UIPageLayout: { Padding: LIST, CurrentPage: REFERENCE },
  UIFlexItem: { FlexMode: ENUM, GrowRatio: NUMBER, ShrinkRatio: NUMBER, ItemLineAlignment: ENUM },
  UIPadding: { PaddingLeft: LIST, PaddingRight: LIST, PaddingTop: LIST, PaddingBottom: LIST },
  UIScale: { Scale: NUMBER },
  UISizeConstraint: { MinSize: LIST, MaxSize: LIST },
  UITextSizeConstraint: { MinTextSize: NUMBER, MaxTextSize: NUMBER },
  UIAspectRatioConstraint: { AspectRatio: NUMBER, AspectType: ENUM, DominantAxis: ENUM },
  UICorner: { TopLeftRadius: LIST, TopRightRadius: LIST, BottomRightRadius: LIST, BottomLeftRadius: LIST },
  UIStroke: { Enabled: FLAG, Color: LIST, Thickness: NUMBER, Transparency: NUMBER, ApplyStrokeMode: ENUM, StrokeSizingMode: ENUM },
  UIGradient: { Enabled: FLAG, Color: LIST, Transparency: LIST, Rotation: NUMBER, Offset: LIST },

  BasePart: { CFrame: LIST, Size: LIST, Color: LIST, Transparency: NUMBER, Material: ENUM, LocalTransparencyModifier: NUMBER },
  Part: { Shape: ENUM },
  Terrain: { WaterColor: LIST, SmoothGrid: BASE64, MaterialColors: BASE64 },
  DataModelMesh: { Scale: LIST, Offset: LIST },
  SpecialMesh: { MeshType: ENUM },
  Attachment: { CFrame: LIST },
  Camera: { CFrame: LIST, FieldOfView: NUMBER },
  Workspace: { CurrentCamera: REFERENCE },
  Lighting: { TimeOfDay: TEXT, GeographicLatitude: NUMBER, Brightness: NUMBER, OutdoorAmbient: LIST, GlobalShadows: FLAG,
    FogColor: LIST, FogStart: NUMBER, FogEnd: NUMBER },
};

type ByClass = typeof BY_CLASS;

/** The properties that layout and pictures use, for an instance that is all of these classes. */
export type Properties<Name extends keyof ByClass> = (
  Name extends unknown
    ? (each: ByClass[Name]) => void
    : never
) extends (all: infer All) => void
  ? All
  : never;

export type SceneClass = keyof ByClass;

/** The names of those properties, by the class that has them. */
export const wantedProperties = (): Record<string, string[]> =>
  Object.fromEntries(Object.entries(BY_CLASS).map(([className, types]) => [className, Object.keys(types)]));

/** The same names for one class, given with its superclasses. */
export function propertyNames(ancestry: string[]): string[] {
  return ancestry.flatMap((owner) =>
    Object.hasOwn(BY_CLASS, owner) ? Object.keys(BY_CLASS[owner as SceneClass]) : [],
  );
}
