// Linked into a game's script. laige's page calls this before `main`, to make Emscripten's GLFW behave as a desktop's
// does in a window that fills the page. It calls the result after it has resized the canvas.
Module['adaptGlfw'] = () => {
    if (typeof GLFW === 'undefined') return undefined;
    const canvas = Module['canvas'];

    // The page sizes the canvas.
    GLFW.updateCanvasDimensions = Browser.updateCanvasDimensions = () => {};

    const { createWindow } = GLFW;
    GLFW.createWindow = (width, height, title, ...rest) => {
        const id = createWindow(width, height, title, ...rest);
        GLFW.setWindowTitle(id, title);
        return id;
    };

    // Each of a touchpad's many small steps would count as a whole notch.
    const { getMouseWheelDelta } = Browser;
    let notches = 0;
    Browser.getMouseWheelDelta = (event) => {
        notches += getMouseWheelDelta(event);
        const whole = Math.round(notches);
        notches -= whole;
        return whole;
    };

    // A finger is a cursor that comes before its click, and leaves after it.
    addEventListener('touchstart', ({ target, touches: [{ clientX, clientY }] }) => {
        if (target !== canvas) return;
        for (const type of ['mouseenter', 'mousemove']) canvas.dispatchEvent(new MouseEvent(type, { clientX, clientY }));
    }, { capture: true });
    addEventListener('touchend', () => setTimeout(() => canvas.dispatchEvent(new MouseEvent('mouseleave'))));

    return () => {
        if (GLFW.scale !== devicePixelRatio) GLFW.onWindowContentScaleChanged(devicePixelRatio);
        Browser.updateResizeListeners();
    };
};
