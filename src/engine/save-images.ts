/**
 * The last step of building the command line. Reading a runtime's source is most of a sandbox's start,
 * and QuickJS cannot load bytecode, so the memory of an instance that has read it is saved instead.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import anko from '../languages/anko/guest/main.ts?guest';
import javascript from '../languages/javascript/guest/runtime.ts?guest';
import template from '../languages/template/guest/runtime.ts?guest';
import { imageName } from '../sandbox/host.node.ts';
import { Instance } from '../sandbox/instance.ts';

const [folder = '.'] = process.argv.slice(2);
for (const runtime of [[anko], [javascript], [template]]) {
  const { loaded, imageKey } = await Instance.create(runtime);
  writeFileSync(join(folder, imageName(imageKey)), loaded.image);
}
