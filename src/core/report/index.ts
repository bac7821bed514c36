/** Comparisons in words, and as files to send. */
export { reportAsHtml } from './html';
export { reportAsJunit } from './junit';
export { reportAsMarkdown } from './markdown';
export * from './report';
export { editsOf, type EditPart } from './setting-difference';
export * from './words';
