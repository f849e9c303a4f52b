declare module "*.rbxlx" {
  const path: string;
  export default path;
}
