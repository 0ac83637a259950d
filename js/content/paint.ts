// Whether an element puts anything on the screen by itself.
import { read } from './read';

const PICTURES = new Set(['img', 'canvas', 'video', 'audio', 'iframe', 'embed', 'object', 'progress', 'meter', 'hr']);
const DRAWN = 'path, rect, circle, ellipse, line, polyline, polygon, text, image, use, foreignObject';
/** Watermarks are this faint, and disabled controls are not. */
const FAINT = 0.2;

const alphaOf = (color: string) => (color === 'none' ? 0 : Number(/^rgba\(.*, (.*)\)$/.exec(color)?.[1] ?? 1));
const hasBackground = (style: CSSStyleDeclaration) => style.backgroundImage !== 'none' || alphaOf(style.backgroundColor) > 0;

export function paints(element: Element): boolean {
  const style = getComputedStyle(element);
  if (style.opacity === '0') return false;
  if (hasBackground(style)) return true;
  if (element instanceof SVGGeometryElement) return alphaOf(style.stroke) > 0 || (alphaOf(style.fill) > 0 && style.fillOpacity !== '0');
  if (element instanceof SVGSVGElement) return Array.prototype.some.call(element.querySelectorAll(DRAWN), paints);
  if (element instanceof SVGElement) return true;
  const nodes = read(element, 'childNodes');
  const tag = read(element, 'localName');
  return PICTURES.has(tag) || [...nodes].some((node) => node instanceof Text && node.data.trim());
}

/** One that takes no clicks is there for the person only if it is plain to see. */
export function shows(element: Element) {
  if (!Element.prototype.checkVisibility.call(element, { opacityProperty: true, visibilityProperty: true }) || !paints(element))
    return false;
  const style = getComputedStyle(element);
  let strength = hasBackground(style) ? 1 : alphaOf(style.color);
  for (let at: Element | null = element; at; at = read(at, 'parentElement')) {
    strength *= Number(getComputedStyle(at).opacity);
  }
  return strength > FAINT;
}
