import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DAY, HOUR, MINUTE, type Time } from '../../core/engine/time.ts';
import { percent } from '../../site/kit/charts/percent.ts';
import { EmbedOffer } from '../../site/kit/EmbedOffer.tsx';
import { formatClock, formatSpan, type LocalDay, nowSentence, type Peak, wallClock, weekFrom } from './week.ts';

interface Props extends Peak {
  /** Where the week starts until the reader's own clock is known. */
  builtAt: Time;
}

function Day({ day, marker }: { day: LocalDay; marker?: number }): JSX.Element {
  const hours = day.peaks.length > 0 ? day.peaks.map(formatSpan).join(', ') : 'Off-peak all day';
  return (
    <li>
      <span class="day">{day.name}</span>{' '}
      <span class="hours">
        {hours}
        {day.holiday && <span class="hint"> (holiday)</span>}
      </span>
      <span class="track" aria-hidden="true">
        {day.peaks.map(([start, end]) => (
          <span key={start} class="peak" style={{ left: percent(start / DAY), width: percent((end - start) / DAY) }} />
        ))}
        {marker !== undefined && <span class="now" style={{ left: percent(marker / DAY) }} />}
      </span>
    </li>
  );
}

export default function PeakHours({ builtAt, ...peak }: Props): JSX.Element {
  const [reader, setReader] = useState<{ now: Time; zone: string }>();
  const [inUtc, setInUtc] = useState(false);
  useEffect(() => {
    const readClock = (): void =>
      setReader({ now: Date.now(), zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
    readClock();
    const timer = setInterval(readClock, MINUTE);
    return () => clearInterval(timer);
  }, []);

  const zone = reader && !inUtc ? reader.zone : 'UTC';
  const week = weekFrom(peak, reader?.now ?? builtAt, zone);
  const marker = reader && wallClock(zone)(reader.now).time;
  return (
    <section id="peak" class="calculator peak-hours not-content" aria-label="Peak hours in the coming week">
      <header>
        <p class="question">Peak hours in {zone.replaceAll('_', ' ')}</p>
        {reader && reader.zone !== 'UTC' && (
          <button type="button" class="quiet" onClick={() => setInUtc(!inUtc)}>
            {inUtc ? 'Show my time' : 'Show UTC'}
          </button>
        )}
      </header>
      <p class="answer">{reader ? nowSentence(peak, reader.now, zone) : `The week from ${week[0]?.name}, in UTC.`}</p>
      <div>
        <ol>
          {week.map((day, index) => (
            <Day key={day.name} day={day} marker={index === 0 ? marker : undefined} />
          ))}
        </ol>
        <p class="axis hint" aria-hidden="true">
          {[0, 6, 12, 18, 24].map((hour) => (
            <span key={hour}>{formatClock(hour * HOUR)}</span>
          ))}
        </p>
      </div>
      {week.some((day) => day.unlisted) && (
        <p class="notice">The holiday list does not reach these dates, so a holiday may be shown as peak.</p>
      )}
      <footer>
        <span />
        <EmbedOffer id="peak" title="Peak hours" />
      </footer>
    </section>
  );
}
