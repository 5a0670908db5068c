/**
 * The connector's token for this launch. It arrives in the address, outlasts a reload in this tab's session
 * storage, and reaches another tab only by asking the open ones.
 */
import { create } from 'zustand';

const NAME = 'translator-studio.token';

export const useToken = create<{ token: string | null }>(() => ({ token: null }));

function keep(token: string): void {
  useToken.setState({ token });
  try {
    sessionStorage.setItem(NAME, token);
  } catch {
    // Where storage is blocked, the token lasts until a reload.
  }
}

function keptToken(): string | null {
  try {
    return sessionStorage.getItem(NAME);
  } catch {
    return null;
  }
}

/** Call it before anything else reads or writes the address. */
export function takeToken(): void {
  const tabs = new BroadcastChannel(NAME);
  const take = (addressAfter: string): boolean => {
    const token = new URLSearchParams(location.hash.slice(1)).get('token');
    if (!token) return false;
    history.replaceState(null, '', addressAfter);
    keep(token);
    tabs.postMessage(token);
    return true;
  };
  tabs.onmessage = ({ data }: MessageEvent<string | null>): void => {
    const { token } = useToken.getState();
    if (data !== null) keep(data);
    else if (token) tabs.postMessage(token);
  };
  // Entering a new launch's address in an open tab changes only the fragment.
  addEventListener('hashchange', ({ oldURL }) => take(oldURL));
  if (take(location.href.replace(/token=[^&]*&?/, ''))) return;
  useToken.setState({ token: keptToken() });
  tabs.postMessage(null);
}
