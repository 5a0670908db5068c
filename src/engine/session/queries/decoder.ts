import type { DecoderField } from '../../../project/decoder.ts';
import type { FieldOverview } from '../../decoder/overview.ts';
import type { Session } from '../session.ts';

/** The field's values over the frames. It needs no script, so it answers while the field is still being described. */
export async function fieldOverview({ feed }: Session, field: DecoderField): Promise<FieldOverview | undefined> {
  return feed && (await import('../../decoder/overview.ts')).overviewOf(field, feed.frames);
}
