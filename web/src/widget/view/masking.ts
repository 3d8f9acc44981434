/** FullStory, rrweb, PostHog, Sentry and Amplitude go by these classes. */
const CLASSES = 'fs-exclude rr-block ph-no-capture sentry-block amp-block';
/** Hotjar, Clarity, LogRocket and Datadog go by these attributes. */
const ATTRIBUTES = { 'hj-suppress': '', 'clarity-mask': 'true', private: '', 'dd-privacy': 'mask' };

/** Asks a shop's session-replay script to leave out what people said, and the browser not to translate it. */
export function maskFromRecorders<Masked extends HTMLElement>(element: Masked): Masked {
  element.className = CLASSES;
  element.translate = false;
  for (const [name, value] of Object.entries(ATTRIBUTES)) element.setAttribute(`data-${name}`, value);
  return element;
}
