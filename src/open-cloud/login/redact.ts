/** Servers and HTTP libraries repeat credentials in their errors. */
export function redact(text: string, secrets: (string | undefined)[]): string {
  return secrets.reduce<string>((clean, secret) => (secret ? clean.replaceAll(secret, "[secret]") : clean), text);
}
