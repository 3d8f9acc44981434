// Later versions of Playwright send a command that Firefox 153, the extended support release, does not know.
import { firefox } from 'playwright-for-firefox';
import { which } from '../support/programs.js';
import { describeDeployments } from '../browser/deployments.js';

// This channel drives an ordinary Firefox, by WebDriver BiDi.
describeDeployments(() =>
  firefox.launch({ channel: 'moz-firefox', executablePath: process.env.FIREFOX || which('firefox', 'firefox-esr') }),
);
