/** The page port of one frame. `internal/port` holds the Go side of every shape here. */
interface HoldfastPort {
  /** Brings the caller's index up to date and answers its questions, all at one instant. */
  read(request: PortRequest): string;
  /** The `<epoch>.<id>` by which Go knows the element, in or out of the last snapshot. */
  handleOf(element: Element): string;
  /** The connected element with this id in the last snapshot. */
  element(id: number): Element | undefined;
  /** Keeps an element of ours out of every snapshot and result. */
  ignore(element: Element): void;
  /** Stops watching the page and gives back all memory. Ids from before are never used again. */
  release(): void;
  /** Set by a host that can see closed shadow roots. */
  hasClosedRoot?: (element: Element) => boolean;
}

interface PortQuery {
  /** An XPath, or absent for a CSS chain. */
  xpath?: string;
  /** One CSS selector for each shadow host on the way, then one for the matches. */
  css?: string[];
  /** The id of the element to search from, in place of the document. */
  within?: number;
}

interface PortRequest {
  /** The version that the caller's index has. Any but the last one sent gets a whole snapshot. */
  since: string;
  limits: { elements: number; depth: number; value: number; characters: number };
  queries?: PortQuery[];
  styles?: number[];
  rendered?: number[];
  visibility?: number[];
  closed?: number[];
}

declare var __holdfastPort: HoldfastPort;
