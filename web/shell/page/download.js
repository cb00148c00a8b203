import { showProgress } from './status.js';

async function fetchFile({ url, name = url }, progress, onProgress, signal) {
    const pieces = [];
    try {
        const response = await fetch(url, { signal });
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        // The length of a compressed answer says little about the file's.
        if (!response.headers.has('Content-Encoding')) progress.size ||= Number(response.headers.get('Content-Length') ?? NaN);
        const reader = response.body.getReader();
        for (let piece; !(piece = await reader.read()).done;) {
            pieces.push(piece.value);
            progress.bytes += piece.value.length;
            onProgress();
        }
    } catch (error) {
        throw new Error(`${name} could not be loaded: ${error.message}`);
    }
    const bytes = new Uint8Array(progress.bytes);
    pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
    return bytes;
}

/**
 * Gives the bytes of each `{url, name, size}`, of which the last two are optional, and shows the progress of them all.
 * One failure stops the rest, and so does `stop.abort()`.
 */
export async function download(files, stop = new AbortController()) {
    const progress = files.map(({ size = NaN }) => ({ bytes: 0, size }));
    const sum = (key) => progress.reduce((total, file) => total + file[key], 0);
    const show = () => stop.signal.aborted || showProgress(sum('bytes'), sum('size'));
    show();
    try {
        return await Promise.all(files.map((file, index) => fetchFile(file, progress[index], show, stop.signal)));
    } finally {
        stop.abort();
    }
}
