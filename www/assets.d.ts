// What the bundler makes of these files.
declare module "*.css" {
  const text: string;
  export default text;
}
declare module "*.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
declare module "*.html" {
  const text: string;
  export default text;
}
declare function svmLabScript(): void;
