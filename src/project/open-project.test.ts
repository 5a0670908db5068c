import 'fake-indexeddb/auto';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ProjectDatabase } from './database.ts';
import { OpenProject } from './open-project.ts';
import { createProject, newId } from './schema.ts';

const database = new ProjectDatabase();
const opened: OpenProject[] = [];
afterEach(() => {
  for (const tab of opened.splice(0)) tab.close();
  vi.restoreAllMocks();
});

async function twoTabs() {
  const id = newId();
  const translators = ['a', 'b'].map((name) => ({ id: name, name, type: 'anko', source: 'old' }));
  await database.save(id, { revision: 'first', project: createProject({ name: 'P', translators }) });
  const openTab = async () => {
    const saved = await database.load(id);
    const tab = {
      project: saved.project,
      status: 'saved',
      change(edit) {
        tab.project = { ...tab.project, translators: edit(tab.project.translators) };
        open.update(tab.project);
        return open.settled();
      },
      edit: (name: string, change: object) =>
        tab.change((all) => all.map((one) => (one.id === name ? { ...one, ...change } : one))),
    };
    const open = new OpenProject(database, id, saved.project, saved, {
      changed: (project) => Object.assign(tab, { project }),
      saveState: ({ status }) => Object.assign(tab, { status }),
    });
    opened.push(open);
    return tab;
  };
  const stored = async () =>
    (await database.load(id)).project.translators.map(({ name, source }) => `${name}: ${source}`);
  return { one: await openTab(), two: await openTab(), stored };
}

describe('a project open in two tabs', () => {
  it('takes both sets of changes, and shows each tab the other', async () => {
    const { one, two, stored } = await twoTabs();
    await Promise.all([
      one.edit('a', { source: 'one' }),
      two.edit('b', { source: 'two' }),
      two.edit('a', { name: 'A' }),
    ]);
    expect(await stored()).toEqual(['A: one', 'b: two']);
    await expect.poll(() => one.project).toEqual(two.project);
  });

  it('keeps both versions of a script that both changed', async () => {
    const { one, two, stored } = await twoTabs();
    await Promise.all([one.edit('a', { source: 'one' }), two.edit('a', { source: 'two' })]);
    expect(await stored()).toEqual(['a: two', 'a (other tab): one', 'b: old']);
  });

  it('lets an edit outweigh a deletion', async () => {
    const { one, two, stored } = await twoTabs();
    await Promise.all([one.change(() => []), two.edit('b', { source: 'two' })]);
    expect(await stored()).toEqual(['b: two']);
  });
});

it('keeps changes that could not be saved, and saves them when it can', async () => {
  const { one, stored } = await twoTabs();
  vi.spyOn(database, 'save').mockRejectedValueOnce(new DOMException('', 'QuotaExceededError'));
  await one.edit('a', { source: 'first' });
  expect(one.status).toBe('failed');
  await one.edit('b', { source: 'second' });
  expect([one.status, ...(await stored())]).toEqual(['saved', 'a: first', 'b: second']);
});
