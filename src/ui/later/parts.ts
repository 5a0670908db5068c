/** What the first screen has no use for until there is a result, or a click. See `later.tsx`. */
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';

export { DropdownMenu } from 'radix-ui';
export { FileSource } from '../bytes/FileSource.tsx';
export { ReadingSettings, ReadingSummary } from '../bytes/ReadingSettings.tsx';
export { SelectedFrame } from '../bytes/SelectedFrame.tsx';
export { Suggestions } from '../bytes/Suggestions.tsx';
export { CommandPane } from '../command/CommandPane.tsx';
export { CommandResultPane } from '../command/CommandResultPane.tsx';
export { PublishingStatus } from '../connector/PublishingStatus.tsx';
export { SourceIndicator } from '../connector/SourceStatus.tsx';
export { CsvOffer } from '../csv/CsvOffer.tsx';
export { ConsoleLines } from '../dock/ConsoleLines.tsx';
export { ProblemList } from '../dock/ProblemList.tsx';
export { FramesTable } from '../frames/FramesTable.tsx';
export { FramesToolbar } from '../frames/FramesToolbar.tsx';
export { EditEffect } from '../samples/EditEffect.tsx';
export { SamplesToolbar } from '../samples/SamplesToolbar.tsx';
export { PortIndicator } from '../serial/PortStatus.tsx';
