/** Reads a property by the prototype's getter, since a form's field named "children" hides the form's own. */
export const read = <K extends keyof Element>(element: Element, name: K): Element[K] => Reflect.get(Element.prototype, name, element);
