import { canvas } from './canvas.js';

/** Starts an Emscripten module, from the URL of its script and the bytes of its WebAssembly. */
export async function instantiate(script, wasmBinary, options = {}) {
    const { default: create } = await import(new URL(script, document.baseURI));
    if (!globalThis.WebAssembly?.validate(wasmBinary)) {
        throw new Error('This browser cannot run the program. Either it lacks WebAssembly with SIMD and exceptions, ' +
            'or the file is damaged.');
    }
    return create({ canvas, wasmBinary, ...options });
}
