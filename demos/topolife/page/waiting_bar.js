// Says when the page is waiting for the server, and lets the user stop that.
import {button, capitalised, element, say} from './dom.js';

/** A wait of fewer milliseconds than this is not worth a word. */
const PATIENCE = 500;

const SILENCE = 'The server does not answer. Your work is kept, and goes on when topolife serve runs again.';

/**
 * @param {import('./app.js').Page} page
 * @returns {() => void} What draws it.
 */
export function waitingBar({clock, editor, model, server, watcher}) {
  let timer = 0;

  button('stop').onclick = () => {
    clock.pause();
    server.stop();
    // A world that was being worked out again stays where that had come to. Undo goes on from there.
    const {world} = model;
    const {shown} = watcher;
    const reached = shown?.world.step === world.step ? shown.world : server.reached;
    const isOnTheWay = ({step = '', elapsed = 0n}) => reached?.step === step && reached.elapsed <= elapsed;
    const isShort = reached?.step !== world.step || reached.elapsed < world.elapsed;
    if (reached && isShort && [...model.ancestry()].some(isOnTheWay)) model.visit(reached);
  };
  // An edit is stored only once the server has taken it.
  addEventListener('beforeunload', (event) => server.isSilent && editor.isWaiting && event.preventDefault());

  return () => {
    const isBusy = !server.isSilent && (watcher.isBusy || editor.isBusy || (clock.isRunning && !clock.isPlaying));
    document.body.ariaBusy = String(isBusy);
    say('trouble', server.isSilent ? SILENCE : capitalised(watcher.trouble));
    if (isBusy) {
      timer ||= setTimeout(() => element('working').hidden = false, PATIENCE);
      return;
    }
    clearTimeout(timer);
    timer = 0;
    element('working').hidden = true;
  };
}
