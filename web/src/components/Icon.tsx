const PATHS = {
  alert: "M12 4 3 20h18ZM12 10v4.5M12 17.2v.1",
  ask: "M4 5h16v11h-9l-4 4v-4H4Z",
  bookmark: "M7 4h10v16l-5-4-5 4Z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "m6 6 12 12M18 6 6 18",
  down: "M12 5v14m-5-5 5 5 5-5",
  download: "M12 4v11m-4-4 4 4 4-4M5 19h14",
  expand: "M14 4h6v6M10 20H4v-6M20 4l-6 6M4 20l6-6",
  follow: "M5 5v8h14m-4-4 4 4-4 4",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 11v5M12 8v.1",
  keyboard: "M3 7h18v11H3ZM7 11h.1M12 11h.1M17 11h.1M8 14.5h8",
  menu: "M4 7h16M4 12h16M4 17h16",
  moon: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10Z",
  pencil: "m4 20 1-5L16 4l4 4L9 19Z",
  plus: "M12 5v14M5 12h14",
  repeat: "M19.5 13A7.5 7.5 0 1 1 18 7.5M19 3v5h-5",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14Zm5 12 4 4",
  shrink: "M20 10h-6V4M4 14h6v6M14 10l6-6M10 14l-6 6",
  sliders:
    "M4 8h9m4 0h3M4 16h3m4 0h9M15 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.5 1.5m11 11L19 19M5 19l1.5-1.5m11-11L19 5",
  table: "M4 5h16v14H4ZM4 10h16M10 10v9",
  up: "M12 19V5m-5 5 5-5 5 5",
  upload: "M12 15V4M8 8l4-4 4 4M5 15v4h14v-4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick: () => void }) {
  const { icon, label, onClick } = props;
  return (
    <button type="button" class="icon-button" title={label} aria-label={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
