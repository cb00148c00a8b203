// Turns the mouse, a touchpad and fingers into pans, zooms and taps, in the canvas's pixels.

/** A press that strays no further than this many CSS pixels is a tap. */
const tapSlack = 5;
/** Two notches of a wheel double the zoom. It counts in pixels, lines or pages. */
const wheelStepsPerDoubling = [200, 6, 2];

function pixelOf(canvas, event) {
    const box = canvas.getBoundingClientRect();
    return {
        x: (event.clientX - box.left) * canvas.width / box.width,
        y: (event.clientY - box.top) * canvas.height / box.height,
    };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The middle of the first two points, or of the only one, and how far apart they are. */
function gripOf(points) {
    const [a, b = a] = points.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: distance(a, b) };
}

export function listenForGestures(canvas, { pan, zoom, tap }) {
    const points = new Map();
    let tapStart = null;

    canvas.addEventListener('pointerdown', (event) => {
        canvas.setPointerCapture(event.pointerId);
        points.set(event.pointerId, pixelOf(canvas, event));
        tapStart = points.size === 1 ? points.get(event.pointerId) : null;
    });
    canvas.addEventListener('pointermove', (event) => {
        if (!points.has(event.pointerId)) return;
        const point = pixelOf(canvas, event);
        if (tapStart && distance(point, tapStart) <= tapSlack * devicePixelRatio) return;
        tapStart = null;
        const before = gripOf(points);
        const after = gripOf(points.set(event.pointerId, point));
        pan(before.x - after.x, before.y - after.y);
        if (before.span > 0 && after.span > 0) zoom(after.x, after.y, after.span / before.span);
    });
    canvas.addEventListener('pointerup', (event) => {
        if (points.delete(event.pointerId) && tapStart) tap(tapStart.x, tapStart.y);
    });
    canvas.addEventListener('pointercancel', (event) => points.delete(event.pointerId));

    canvas.addEventListener('wheel', (event) => {
        event.preventDefault();
        const { x, y } = pixelOf(canvas, event);
        // A pinch on a touchpad comes as much smaller steps, with Ctrl.
        const steps = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 3 * event.deltaY : event.deltaY;
        zoom(x, y, 2 ** (-steps / wheelStepsPerDoubling[event.deltaMode]));
    }, { passive: false });
}
