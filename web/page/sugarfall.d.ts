// What `wasm-bindgen` makes of `src/game/app/web`, so that the page can be checked without a build.

export default function init(options: {
  module_or_path: Promise<WebAssembly.Module>;
}): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;

export function start(fragment: string, width: number, height: number): boolean;
export function wake(): void;
export function goBack(): void;
export function setSafeArea(left: number, top: number, right: number, bottom: number): void;
export function addChineseFont(file: Uint8Array): void;
export function inspect(): void;
export function runJob(runner: number, work: number, input: Uint8Array): Uint8Array;
