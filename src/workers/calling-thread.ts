/** The thread behind `inThread`. */

import { callExport, channelToMainThread } from './threads.js';

channelToMainThread<object, { callExport: typeof callExport }>({ callExport });
