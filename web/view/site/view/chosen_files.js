/** Calls `open` with each file that is dropped on the page, or chosen with the button. */
export function listenForFiles(open) {
    const input = document.getElementById('file');
    document.getElementById('open').addEventListener('click', () => input.click());
    input.addEventListener('change', () => {
        if (input.files[0]) open(input.files[0]);
        input.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
        event.preventDefault();
        if (event.dataTransfer.files[0]) open(event.dataTransfer.files[0]);
    });
}
