// The functions of exports.cpp, with strings for pointers and exceptions for messages.

/** `flags` are pairs of a name and a value. */
export function startEngine(firstModule, flags) {
    let module;

    const call = (name, ...values) => {
        const pointers = values.map((value) => (typeof value === 'string' ? module.stringToNewUTF8(value) : null));
        const succeeded = module[`_view_${name}`](...values.map((value, index) => pointers[index] ?? value));
        for (const pointer of pointers) module._free(pointer);
        const text = module.UTF8ToString(module._view_text());
        if (!succeeded) throw new Error(text);
        return text;
    };
    const fillRoom = (bytes) => {
        call('make_room', bytes.length);
        module.HEAPU8.set(bytes, module._view_room());
    };
    const useModule = (next) => {
        module = next;
        for (const [name, value] of flags) call('set_flag', name, value);
    };
    useModule(firstModule);

    return {
        /** Goes on with another of the viewer's programs. No pack may be open. */
        useModule,
        /** Whether this program lacks the light that the pack needs. It closes the open one. */
        lacksLight(bytes) {
            fillRoom(bytes);
            return call('lacks_light') !== '';
        },
        /** The `size` flag, as [width, height]. */
        fixedSize: () => [0, 1].map(module._view_fixed_size),
        setEdits(name, bytes) {
            fillRoom(bytes);
            call('take_edits', name);
        },
        open(bytes, width, height) {
            fillRoom(bytes);
            call('open', width, height, devicePixelRatio);
        },
        draw: (width, height, seconds) => call('draw', width, height, seconds),
        pan: (x, y) => call('pan', x, y),
        zoom: (x, y, factor) => call('zoom', x, y, factor),
        fit: () => call('fit', devicePixelRatio),
        turn: (quarters) => call('turn_and_cut', quarters, 0),
        cut: (steps) => call('turn_and_cut', 0, steps),
        switchLight: () => call('switch_light'),
        /** Says in words what shows there. */
        pick: (x, y) => call('pick', x, y),
        /** Two points for each line, in the canvas's pixels. They last until the next call. */
        shapeLines() {
            call('outline_shapes');
            return new Float32Array(module.HEAPU8.buffer, module._view_lines(), 4 * module._view_line_count());
        },
    };
}
