/** Text that is safe inside an element or a quoted attribute, in HTML or XML. */
export const escapeMarkup = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
