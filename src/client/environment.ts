import type { Settings } from "../config/settings.ts";

/** What a program needs to find its user's folders, screen, network and tools. */
const SYSTEM_VARIABLE =
  /^(PATH(EXT)?|HOME(DRIVE|PATH)?|USER(NAME|PROFILE)?|LOGNAME|(LOCAL)?APPDATA|System(Root|Drive)|windir|ComSpec|Program\w+(\(x86\))?|TE?MP(DIR)?|LANG|LC_\w+|TZ|BROWSER|(WAYLAND_)?DISPLAY|XAUTHORITY|XDG_\w+|DBUS_\w+|WSL\w+|\w+_PROXY|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|(ROKIT|AFTMAN)_ROOT|FOREMAN_HOME|RBX_STUDIO_MCP_\w+)$/i;

/** The environment of the hub. It outlives its first client and serves others, so it gets nothing of that client's. */
export function hubEnvironment({ port, home }: Settings): Record<string, string | undefined> {
  const kept = Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLE.test(name));
  return { ...Object.fromEntries(kept), RBX_STUDIO_MCP_PORT: String(port), RBX_STUDIO_MCP_HOME: home };
}
