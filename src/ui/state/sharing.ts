import type { Project, Translator } from '../../project/schema.ts';
import { showError, showToast } from '../kit/toasts.tsx';
import { addProject } from './projects.ts';

const MEMBER = 'share';

export async function linkTo(project: Project, translator: Translator, withPastedInput: boolean): Promise<string> {
  const { packShared } = await import('../../project/share-link.ts');
  return `${location.origin}${location.pathname}#${MEMBER}=${await packShared(project, translator, withPastedInput)}`;
}

/** If the address is a share link, opens what it carries as a new project. */
export async function openSharedLink(address: string): Promise<void> {
  const packed = new URLSearchParams(new URL(address).hash.slice(1)).get(MEMBER);
  if (packed === null) return;
  try {
    const project = await (await import('../../project/share-link.ts')).unpackShared(packed);
    addProject(project);
    showToast(`Opened "${project.name}" from the link, as a new project.`);
  } catch (error) {
    showError(error);
  }
}
