/** What the first visit's example needs loads beside the page, and not in a chain of requests after it. */
import '../languages/javascript/language.ts';
import '../platforms/edgeiq/platform.ts';
import variant from '@jitl/quickjs-wasmfile-release-sync';
import { compileQuickJs } from '../sandbox/host.browser.ts';

// A failure is reported when a script needs them.
void Promise.allSettled([compileQuickJs(), variant.importFFI(), variant.importModuleLoader()]);
