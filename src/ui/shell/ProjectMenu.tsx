import { Check, ChevronDown, Download, FolderOpen, History, Plus, Settings2, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createProject } from '../../project/schema.ts';
import { Button } from '../kit/Button.tsx';
import { pickFiles } from '../kit/files.ts';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '../kit/Menu.tsx';
import { showError } from '../kit/toasts.tsx';
import { ProjectDialog } from '../settings/ProjectDialog.tsx';
import { openDialog } from '../state/dialogs.ts';
import { importFiles } from '../state/importing.ts';
import { addProject, deleteProject, downloadProject, listProjects, openProject } from '../state/projects.ts';
import { useWorkspace } from '../state/workspace.ts';
import styles from './shell.module.css';
import { TrashDialog } from './TrashDialog.tsx';

export function ProjectMenu(): ReactNode {
  const projectId = useWorkspace((workspace) => workspace.projectId);
  const name = useWorkspace(({ project }) => project.name);
  const [projects, setProjects] = useState<{ id: string; name: string }[]>([]);
  const startNew = (): void => {
    addProject(createProject({ name: `Project ${projects.length + 1}` }));
    openDialog(<ProjectDialog />);
  };
  const trigger = (
    <Button variant="quiet" aria-label={`Project: ${name}`}>
      <span className={styles.name}>{name || 'Untitled'}</span>
      <ChevronDown aria-hidden />
    </Button>
  );

  return (
    <Menu trigger={trigger} onOpen={() => listProjects().then(setProjects)}>
      <MenuLabel>Projects</MenuLabel>
      {projects.map(({ id, name }) => (
        <MenuItem
          key={id}
          icon={id === projectId ? Check : undefined}
          onSelect={() => id === projectId || openProject(id).catch(showError)}
        >
          {name || 'Untitled'}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Plus} onSelect={startNew}>
        New project
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => pickFiles({ accept: '.json' }).then(importFiles)}>
        Open a project file…
      </MenuItem>
      <MenuItem icon={Download} onSelect={downloadProject}>
        Save as a file
      </MenuItem>
      <MenuItem icon={Settings2} onSelect={() => openDialog(<ProjectDialog />)}>
        Name, devices and gateway…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} onSelect={() => deleteProject().catch(showError)}>
        Delete this project
      </MenuItem>
      <MenuItem icon={History} onSelect={() => openDialog(<TrashDialog />)}>
        Recently deleted…
      </MenuItem>
    </Menu>
  );
}
