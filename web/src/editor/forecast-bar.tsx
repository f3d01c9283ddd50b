import './forecast-bar.css';

/** `score` is where a text would rank among the account's own posts, 0..1. */
export function ForecastBar({ score }: { score: number }) {
  const percent = `${Math.round(score * 100)}%`;
  return (
    <span className="forecast-line small soft">
      <span className="forecast-bar" aria-hidden="true">
        <span style={{ width: percent }} />
      </span>
      <span>
        May beat <b>{percent}</b> of your posts
      </span>
    </span>
  );
}
