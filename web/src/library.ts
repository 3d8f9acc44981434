// The file `index.js` in a site's folder. The widget imports the library as a chunk that is named by its content, which
// a browser may keep for good, and which always fits the widget's version.
export * from './index.js';
