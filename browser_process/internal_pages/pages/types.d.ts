// What the browser and its own pages say to each other. descriptions.cc and ../../ui write these.

declare function sendToBrowser(json: string): void;

interface Link {
  url: string;
  title: string;
}

interface Place extends Link {
  time: number;
}

interface ProcessRow {
  pid: number;
  role: string;
  sites: string[];
  tabs: string[];
  threads: string[];
  memoryKib: number;
  cpuSeconds: number;
}

interface Download {
  guid: string;
  name: string;
  url: string;
  state: 'running' | 'done' | 'canceled';
  received: number;
  expected: number;
  path: string;
  error: string;
}

interface TabState {
  id: number;
  title: string;
  isLoading: boolean;
  isCrashed: boolean;
}

/** What covers the page. */
type Prompt =
  | { kind: 'crash'; text: string }
  | { kind: 'hang'; source: string }
  | { kind: 'alert' | 'confirm' | 'prompt' | 'beforeunload'; id: number; source: string; text: string; value: string };

interface WindowState {
  toolbarHeight: number;
  tabs: TabState[];
  active: number;
  address: string;
  security: 'secure' | 'insecure' | 'none';
  canGoBack: boolean;
  canGoForward: boolean;
  canBookmark: boolean;
  isBookmarked: boolean;
  zoom: number;
  status: string;
  prompt: Prompt | null;
  download: Download | null;
}

/** Its pixels are premultiplied BGRA, in Base64. It has none if the tab has no icon. */
interface TabIcon {
  tab: number;
  width: number;
  height: number;
  pixels: string;
}

interface ControlsMessage {
  state?: WindowState;
  icon?: TabIcon;
  focus?: 'address' | 'find' | 'page';
  suggestions?: { text: string; isSearch: boolean; places: Place[] };
  contextMenu?: { x: number; y: number; hasLink: boolean };
  found?: string;
}
