import { showWarning } from './status.js';

/** Gives the game a current folder that the browser keeps, in an IndexedDB database named after the game. */
export async function keepFiles({ FS, IDBFS }, game) {
    const folder = `/kept/${game}`;
    const otherTabs = new BroadcastChannel(folder);
    const refresh = () => new Promise((done) => FS.syncfs(true, done));

    // Emscripten stores each change by itself, but tells nobody how that went.
    const { syncfs } = IDBFS;
    IDBFS.syncfs = (mount, isLoading, done) => syncfs(mount, isLoading, (error) => {
        if (error) showWarning('This browser does not let the game keep its files. A save lasts only while this page is open.');
        else if (!isLoading) otherTabs.postMessage('changed');
        done(error);
    });
    // Or this tab's next change would put its old files back.
    otherTabs.onmessage = refresh;

    FS.mkdirTree(folder);
    FS.mount(IDBFS, { autoPersist: true }, folder);
    FS.chdir(folder);
    await refresh();
}
