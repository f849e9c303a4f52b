// The properties that are views of a CFrame, on parts, attachments, tools and accessories.

interface View {
  read: (frame: CFrame) => Vector3;
  write: (frame: CFrame, value: Vector3) => CFrame;
}

/** Studio shows angles to a thousandth of a degree, and never as -0. */
const degrees = (radians: number): number => math.round(math.deg(radians) * 1000) / 1000 + 0;

function angles(order: "XYZ" | "YXZ"): View {
  return {
    read: (frame) => {
      const [x, y, z] = frame.ToEulerAngles(Enum.RotationOrder[order]);
      return new Vector3(degrees(x), degrees(y), degrees(z));
    },
    write: (frame, value) =>
      CFrame.fromEulerAngles(math.rad(value.X), math.rad(value.Y), math.rad(value.Z), Enum.RotationOrder[order]).add(
        frame.Position,
      ),
  };
}

function direction(name: "XVector" | "YVector" | "LookVector"): View {
  return {
    read: (frame) => frame[name],
    write: (frame, value) =>
      CFrame.fromRotationBetweenVectors(frame[name], value).mul(frame.Rotation).add(frame.Position),
  };
}

const VIEWS = {
  position: { read: (frame) => frame.Position, write: (frame, value) => frame.Rotation.add(value) } as View,
  orientation: angles("YXZ"),
  rotation: angles("XYZ"),
  right: direction("XVector"),
  up: direction("YVector"),
  forward: direction("LookVector"),
};

type Source = "CFrame" | "WorldCFrame" | "Grip" | "AttachmentPoint";

/** `assign` takes the new CFrame, where setting the view is not the same as setting the source. */
export function frameView(
  source: Source,
  kind: keyof typeof VIEWS,
  assign?: (node: Node, frame: CFrame) => void,
): PropertySpec<unknown, Vector3> {
  const { read, write } = VIEWS[kind];
  return {
    from: [source === "WorldCFrame" ? "CFrame" : source],
    get: (node) => read((node.object as Record<Source, CFrame>)[source]),
    set: (node, value) => {
      const object = node.object as Record<Source, CFrame>;
      if (assign) assign(node as Node, write(object[source], value));
      else object[source] = write(object[source], value);
    },
  };
}
