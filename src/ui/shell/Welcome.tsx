import {
  ArrowRight,
  ClipboardPaste,
  Cpu,
  FlaskConical,
  ListChecks,
  Radar,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { openImport } from '../episodes/import/store';
import { Notice } from '../kit/Notice';
import { TaskProgress } from '../kit/TaskProgress';
import { go, href } from './address';
import { useSample } from '../data/use-sample';
import { useQuery } from '../data/use-query';

interface ChoiceProps {
  icon: LucideIcon;
  title: string;
  onClick: () => void;
  children: ReactNode;
}

function Choice({ icon: Icon, title, onClick, children }: ChoiceProps): ReactNode {
  return (
    <button type="button" className="card welcome-choice" onClick={onClick}>
      <span className="icon-tile">
        <Icon aria-hidden />
      </span>
      <strong>
        {title} <ArrowRight aria-hidden />
      </strong>
      <span className="muted">{children}</span>
    </button>
  );
}

/** Five traces that run together and then part: what Waver looks for. */
function Traces(): ReactNode {
  return (
    <svg className="welcome-traces" viewBox="0 0 800 96" preserveAspectRatio="none" aria-hidden>
      {[-42, -19, 16, 40, -4].map((spread, trace) => {
        const points = Array.from({ length: 161 }, (_, step) => {
          const parted = Math.max(0, (step - 60) / 100) ** 1.6;
          const ripple = Math.sin(step / 4.5 + trace * parted * 2.4) * (2.5 + parted * 3.5);
          return `${step * 5},${(48 + spread * parted * 0.9 + ripple).toFixed(1)}`;
        });
        return <polyline key={spread} points={points.join(' ')} />;
      })}
    </svg>
  );
}

export function Welcome(): ReactNode {
  const { data: endpoints = [] } = useQuery(null, (api) => api.endpoints.list());
  const sample = useSample();
  return (
    <div className="page welcome">
      <Traces />
      <h1>Do your model’s answers hold steady?</h1>
      <p className="welcome-lead">
        Waver asks a model the same thing several times, measures how far the answers disagree, and
        warns you when that changes.
      </p>
      <div className="welcome-choices">
        {endpoints.length === 0 && (
          <Choice icon={Cpu} title="Try a model in this browser" onClick={() => go(href('probe'))}>
            No key and no server. Download a small model once, or choose a GGUF file, and get a real
            verdict.
          </Choice>
        )}
        <Choice icon={Radar} title="Probe a model" onClick={() => go(href('probe'))}>
          Ollama, llama.cpp, OpenAI or any server that speaks the same API.
        </Choice>
        <Choice
          icon={ListChecks}
          title="Test a switch"
          onClick={() => go(href('suites', { tab: 'edit' }))}
        >
          Put your prompts to two models or settings, and get a verdict and a report.
        </Choice>
        <Choice icon={ClipboardPaste} title="Paste data" onClick={() => openImport()}>
          Logged answers, a run of promptfoo or Inspect, or metrics. Dropping a file works too.
        </Choice>
        <Choice icon={FlaskConical} title="Explore the sample" onClick={sample.explore}>
          Real answers from small models: a comparison, a swapped model and a metric to tune on.
        </Choice>
      </div>
      <TaskProgress task={{ running: sample.running, progress: { label: 'Adding the sample' } }} />
      {sample.error && <Notice tone="critical">{sample.error}</Notice>}
      <p className="muted small">
        No account and no server. Your data stays in this browser, and Waver contacts only the
        addresses that you enter, and a model hub if you ask for a download.
      </p>
    </div>
  );
}
