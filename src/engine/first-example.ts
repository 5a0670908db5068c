/** What the first visit's example needs comes in the worker's own file, and not in a chain of requests after it. */
import '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import '@jitl/quickjs-wasmfile-release-sync/ffi';
import '../languages/javascript/language.ts';
import '../platforms/edgeiq/platform.ts';
import { compileQuickJs } from '../sandbox/host.browser.ts';

// Beside the page's own loading. A failure is reported when a script needs it.
compileQuickJs().catch(() => {});
