import type { Diagnostic } from '../../model/diagnostic.ts';
import { error, warning } from '../common/remarks.ts';
import { takesTag } from './fluentd.ts';
import { hostZone, parseRubyTime, UTC_HOST } from './ruby-time.ts';
import { type EverySenseSettings, LARGEST_COUNT, SOURCE_DEFAULTS, type SourceSettings } from './settings.ts';
import type { EverySenseTags } from './types.ts';

/** The source and the match have different tags by default, since the output cannot take the input's records. */
export function tagsOf({ source, filterTag, matchTag }: EverySenseSettings): EverySenseTags {
  const sourceTag = source.tag ?? 'everysense.received';
  return { source: sourceTag, filter: filterTag ?? sourceTag, match: matchTag ?? 'everysense.upload' };
}

/** A URL can hold a login, and the plugin discards its path anyway. */
export function originOf(url: string | undefined): string | undefined {
  return url !== undefined && /^https?:/i.test(url) && URL.canParse(url) ? `${new URL(url).origin}/` : undefined;
}

function checkTags(tags: EverySenseTags): Diagnostic[] {
  const problems = [...new Set(Object.values(tags))]
    .filter((tag) => !/^[\p{L}\p{N}_.*{}, -]+$/u.test(tag))
    .map((tag) => error('bad_tag', `"${tag}" cannot be a fluentd tag. Use words and dots.`));
  if (takesTag(tags.match, tags.source)) {
    const cause = 'the source emits symbol keys and the output reads string keys, so it raises on each record';
    problems.push(
      warning('source_to_match', `<match ${tags.match}> takes the source's records directly, but ${cause}.`),
    );
  } else if (takesTag(tags.filter, tags.match)) {
    const cause = "it raises on records that are not the source's, and its events have no device list";
    problems.push(warning('filter_to_match', `The filter takes the records meant for the output, but ${cause}.`));
  }
  return problems;
}

function checkSource(source: SourceSettings): Diagnostic[] {
  const {
    pollingInterval = SOURCE_DEFAULTS.pollingInterval,
    interval = SOURCE_DEFAULTS.interval,
    limit = SOURCE_DEFAULTS.limit,
  } = source;
  const problems = Object.entries({ polling_interval: pollingInterval, interval, limit })
    .filter(([, count]) => count < 1 || count > LARGEST_COUNT)
    .map(([name]) => error('bad_source', `The source's ${name} must be from 1 to ${LARGEST_COUNT}.`));
  if (source.from !== undefined && !parseRubyTime(source.from, UTC_HOST)) {
    problems.push(
      error('bad_source', `The source's "from" is "${source.from}", not a time such as 2024-03-01T09:30:00Z.`),
    );
  }
  if (pollingInterval > interval) {
    const cause = `It polls every ${pollingInterval} s but asks for at most ${interval} s of data (interval)`;
    problems.push(warning('falls_behind', `The source falls ever further behind. ${cause}.`));
  }
  return problems;
}

/** What is wrong with the configuration that the settings describe. */
export function checkSettings(settings: EverySenseSettings): Diagnostic[] {
  const problems = [...checkTags(tagsOf(settings)), ...checkSource(settings.source)];
  if (settings.url !== undefined && !originOf(settings.url)) {
    problems.push(error('bad_url', "The server's URL must be written like https://api.example.com:8001/."));
  }
  if (!hostZone(settings.timeZone)) {
    problems.push(error('bad_zone', `"${settings.timeZone}" is not a time zone. Write it like Asia/Tokyo.`));
  }
  return problems;
}
