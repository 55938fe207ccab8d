import type { Tuning } from "../../insight/views/tuning.ts";
import { address, useAnswer } from "../api.ts";
import { AgentPicker, chosenAgent } from "../parts/agent-picker.tsx";
import { Loading } from "../parts/loading.tsx";
import { linkTo, type ScreenProps } from "../route.ts";
import { AgentComparison } from "./agents.tsx";
import { FigureRows } from "./figure-rows.tsx";
import { Silence } from "./silence.tsx";
import { Totals } from "./totals.tsx";
import { Verdict } from "./verdict.tsx";
import "./tune.css";

function Report({ tuning }: { tuning: Tuning }) {
  if (tuning.total.calls === 0) {
    return (
      <div class="card empty">
        <h2>No calls to learn from yet</h2>
        <p>
          Once {tuning.agent} has taken calls, this page shows how fast it replies and which questions go wrong.{" "}
          <a href={linkTo("live", undefined, { agent: tuning.agent })}>Phone it</a> to make the first.
        </p>
      </div>
    );
  }
  const questions = tuning.questions.map((figures) => ({
    key: figures.step,
    figures,
    label: (
      <>
        {figures.text} <code>{figures.step}</code>
      </>
    ),
  }));
  return (
    <>
      <Totals figures={tuning.total} />
      <Verdict verdict={tuning.verdict} proposal={tuning.proposal} />
      {questions.length > 0 && <FigureRows title="Questions, worst first" rows={questions} />}
      {tuning.silences.length > 0 && (
        <section class="card stack">
          <div>
            <h2>Cut-offs against waiting</h2>
            <p class="quiet">
              The stored pauses, replayed under other silences. A longer silence cuts fewer callers off, and makes all
              of them wait.
            </p>
          </div>
          <div class="silences">
            {tuning.silences.map((trial) => (
              <Silence key={trial.setting} trial={trial} />
            ))}
          </div>
        </section>
      )}
    </>
  );
}

export function TuneScreen(props: ScreenProps) {
  const agent = chosenAgent(props)?.name;
  const { answer: tuning, problem } = useAnswer<Tuning>(address("api/tuning", { agent }));
  return (
    <div class="stack tune">
      <div class="toolbar">
        <h1>Tune</h1>
        <AgentPicker {...props} />
      </div>
      {tuning ? <Report tuning={tuning} /> : <Loading problem={problem} />}
      {tuning && props.session.agents.length > 1 && <AgentComparison agents={props.session.agents} known={tuning} />}
    </div>
  );
}
