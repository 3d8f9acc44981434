import { launchChromium } from '../support/chromium.js';
import { describeDeployments } from './deployments.js';

describeDeployments(launchChromium);
