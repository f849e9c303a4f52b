// https://create.roblox.com/docs/reference/engine/classes/EncodingService

import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import { define } from "../define";

function hash(input: string | buffer, algorithm: EnumItem): string {
  return host.call("hash", input, algorithm.Name) ?? kinds.needsStudio(`The hash ${algorithm.Name}`);
}

define("EncodingService", {
  modelled: {
    Base64Encode: (_, input) => buffer.fromstring(host.call("base64Encode", input)),
    Base64Decode: (_, input) => buffer.fromstring(host.call("base64Decode", input)),
    CompressBuffer: (_, input, _algorithm, level) => buffer.fromstring(host.call("compress", input, level)),
    DecompressBuffer: (_, input) => buffer.fromstring(host.call("decompress", input)),
    ComputeStringHash: (_, input, algorithm) => hash(input, algorithm),
    ComputeBufferHash: (_, input, algorithm) => buffer.fromstring(hash(input, algorithm)),
  },
});
