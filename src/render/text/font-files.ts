import arimo400 from "@fontsource/arimo/files/arimo-latin-400-normal.woff2" with { type: "file" };
import arimo700 from "@fontsource/arimo/files/arimo-latin-700-normal.woff2" with { type: "file" };
import bangers400 from "@fontsource/bangers/files/bangers-latin-400-normal.woff2" with { type: "file" };
import fredokaOne400 from "@fontsource/fredoka-one/files/fredoka-one-latin-400-normal.woff2" with { type: "file" };
import luckiestGuy400 from "@fontsource/luckiest-guy/files/luckiest-guy-latin-400-normal.woff2" with { type: "file" };
import montserrat400 from "@fontsource/montserrat/files/montserrat-latin-400-normal.woff2" with { type: "file" };
import montserrat500 from "@fontsource/montserrat/files/montserrat-latin-500-normal.woff2" with { type: "file" };
import montserrat700 from "@fontsource/montserrat/files/montserrat-latin-700-normal.woff2" with { type: "file" };
import montserrat900 from "@fontsource/montserrat/files/montserrat-latin-900-normal.woff2" with { type: "file" };
import pressStart400 from "@fontsource/press-start-2p/files/press-start-2p-latin-400-normal.woff2" with {
  type: "file",
};
import roboto400 from "@fontsource/roboto/files/roboto-latin-400-normal.woff2" with { type: "file" };
import roboto700 from "@fontsource/roboto/files/roboto-latin-700-normal.woff2" with { type: "file" };
import robotoMono400 from "@fontsource/roboto-mono/files/roboto-mono-latin-400-normal.woff2" with { type: "file" };
import sourceSansPro300 from "@fontsource/source-sans-pro/files/source-sans-pro-latin-300-normal.woff2" with {
  type: "file",
};
import sourceSansPro400 from "@fontsource/source-sans-pro/files/source-sans-pro-latin-400-normal.woff2" with {
  type: "file",
};
import sourceSansPro600 from "@fontsource/source-sans-pro/files/source-sans-pro-latin-600-normal.woff2" with {
  type: "file",
};
import sourceSansPro700 from "@fontsource/source-sans-pro/files/source-sans-pro-latin-700-normal.woff2" with {
  type: "file",
};

/** The file of each face that faces.ts names. */
export const FONT_FILES: Record<string, string> = {
  "source-sans-pro-300": sourceSansPro300,
  "source-sans-pro-400": sourceSansPro400,
  "source-sans-pro-600": sourceSansPro600,
  "source-sans-pro-700": sourceSansPro700,
  "montserrat-400": montserrat400,
  "montserrat-500": montserrat500,
  "montserrat-700": montserrat700,
  "montserrat-900": montserrat900,
  "arimo-400": arimo400,
  "arimo-700": arimo700,
  "roboto-400": roboto400,
  "roboto-700": roboto700,
  "roboto-mono-400": robotoMono400,
  "fredoka-one-400": fredokaOne400,
  "bangers-400": bangers400,
  "press-start-2p-400": pressStart400,
  "luckiest-guy-400": luckiestGuy400,
};
