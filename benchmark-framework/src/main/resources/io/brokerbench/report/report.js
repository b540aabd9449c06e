// Draws every element that has a data-chart attribute, which holds a Chart record as JSON.
(() => {
  "use strict";

  // Okabe and Ito's colours, each with its own dashes so that lines differ in grey as well.
  const LINES = [
    { color: "#0072b2", type: "solid" },
    { color: "#d55e00", type: [7, 3] },
    { color: "#4d4d4d", type: [2, 2] },
  ];
  const MUTED = "#56616d";
  const RULE = { lineStyle: { color: "#e6eaee" } };
  // Latencies are recorded in whole microseconds, and a log axis has no place for zero.
  const SMALLEST_MS = 0.001;

  const precise = new Intl.NumberFormat("en-US", { maximumFractionDigits: 3 });
  const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
  const tick = (value) => (Math.abs(value) >= 10000 ? compact : precise).format(value);
  const percentile = (nines) => Number((100 - 100 * 10 ** -nines).toFixed(Math.ceil(nines))) + "%";
  const pointsOf = (chart) => chart.series.flatMap((series) => series.points);

  function line(name, index, data) {
    const { color, type } = LINES[index % LINES.length];
    // A value with no neighbour has no line, so it needs a dot.
    const isAlone = (i) => data[i - 1]?.[1] == null && data[i + 1]?.[1] == null;
    return {
      type: "line",
      name,
      data: data.map((value, i) => (isAlone(i) ? { value, symbol: "circle", symbolSize: 6 } : value)),
      symbol: "none",
      color,
      lineStyle: { type, width: 1.8 },
      emphasis: { disabled: true },
    };
  }

  function linearAxis(chart) {
    const whole = pointsOf(chart).every((point) => Number.isInteger(point.y));
    return { type: "value", name: chart.unit, min: 0, boundaryGap: [0, "5%"], minInterval: whole ? 1 : 0 };
  }

  function logAxis(chart) {
    const values = pointsOf(chart).filter((point) => point.y !== null).map((point) => onLogAxis(point.y));
    const lowest = Math.floor(Math.log10(Math.min(...values)));
    const highest = Math.max(lowest + 1, Math.ceil(Math.log10(Math.max(...values))));
    return {
      type: "log",
      name: chart.unit + " (log scale)",
      min: 10 ** lowest,
      max: 10 ** highest,
      minorSplitLine: { show: highest - lowest <= 3, lineStyle: { color: "#f3f5f7" } },
    };
  }

  function onLogAxis(millis) {
    return millis === null ? null : Math.max(millis, SMALLEST_MS);
  }

  function overTime(chart, yAxis, toAxis) {
    const times = [
      ...pointsOf(chart).map((point) => point.x),
      ...chart.shaded.flatMap((stretch) => [stretch.fromSeconds, stretch.toSeconds]),
    ];
    const from = Math.min(0, ...times);
    const to = Math.max(0, ...times);
    const [unit, seconds] = to - from > 10800 ? ["h", 3600] : to - from > 600 ? ["min", 60] : ["s", 1];
    const series = chart.series.map(({ name, points }, index) =>
      line(name, index, points.map(({ x, y }) => [x / seconds, toAxis(y)])));
    series[0].markArea = {
      silent: true,
      itemStyle: { color: "rgba(86, 97, 109, 0.12)" },
      label: { position: "top", distance: 2, color: MUTED, fontSize: 11 },
      data: chart.shaded.map((stretch) => [
        {
          name: stretch.name,
          xAxis: stretch.fromSeconds / seconds,
          // Centred over a short warm-up, the name would run into the vertical axis.
          label: stretch.fromSeconds < 0 ? { position: [0, -13], align: "left" } : {},
        },
        { xAxis: stretch.toSeconds / seconds },
      ]),
    };
    return {
      xAxis: {
        name: `Time since measuring began (${unit})`,
        min: from / seconds,
        max: to / seconds,
        axisLabel: { formatter: tick, showMinLabel: from === 0, showMaxLabel: false },
        axisPointer: { label: { formatter: ({ value }) => `${precise.format(value)} ${unit}` } },
      },
      yAxis,
      series,
    };
  }

  function percentileCurve(chart) {
    const series = chart.series.flatMap(({ name, points }, index) => {
      const data = points.map(({ x, y }) => [x, onLogAxis(y)]);
      // The curve ends with one sample left, so ten are left one nine earlier.
      const supportedNines = data[data.length - 1][0] - 1;
      const firm = data.filter(([nines]) => nines <= supportedNines);
      const faint = line(name, index, data.slice(Math.max(firm.length - 1, 0)));
      faint.lineStyle.opacity = 0.4;
      return [line(name, index, firm), faint];
    });
    return {
      xAxis: {
        name: "Percentile (log scale)",
        min: 0,
        max: Math.max(1, Math.ceil(Math.max(...pointsOf(chart).map((point) => point.x)))),
        interval: 1,
        axisLabel: { formatter: percentile, hideOverlap: true },
        axisPointer: { label: { formatter: ({ value }) => percentile(value) } },
      },
      yAxis: logAxis(chart),
      series,
    };
  }

  const KINDS = {
    AMOUNT_OVER_TIME: (chart) => overTime(chart, linearAxis(chart), (amount) => amount),
    LATENCY_OVER_TIME: (chart) => overTime(chart, logAxis(chart), onLogAxis),
    PERCENTILE_CURVE: percentileCurve,
  };

  function optionFor(chart) {
    const { xAxis, yAxis, series } = KINDS[chart.kind](chart);
    const axis = { nameLocation: "middle", splitLine: RULE, axisLine: { onZero: false, lineStyle: { color: MUTED } } };
    return {
      animation: false,
      textStyle: { fontFamily: "system-ui, sans-serif" },
      grid: { left: 64, right: 32, top: 46, bottom: 46 },
      legend: {
        show: chart.series.length > 1 || chart.kind === "PERCENTILE_CURVE",
        top: 4,
        right: 22,
        itemStyle: { opacity: 0 },
      },
      tooltip: {
        trigger: "axis",
        confine: true,
        valueFormatter: (value) => (Number.isFinite(value) ? `${precise.format(value)} ${chart.unit}` : "-"),
      },
      xAxis: { ...axis, type: "value", nameGap: 28, ...xAxis },
      yAxis: { ...axis, nameGap: 48, axisLabel: { formatter: tick }, ...yAxis },
      series,
    };
  }

  function draw(element) {
    const drawing = echarts.init(element, null, { renderer: "svg" });
    drawing.setOption(optionFor(JSON.parse(element.dataset.chart)));
    const setViewBox = () =>
      element.querySelector("svg").setAttribute("viewBox", `0 0 ${drawing.getWidth()} ${drawing.getHeight()}`);
    setViewBox();
    window.addEventListener("resize", () => {
      if (element.clientWidth !== drawing.getWidth() && !matchMedia("print").matches) {
        drawing.resize();
        setViewBox();
      }
    });
  }

  document.querySelectorAll("[data-chart]").forEach(draw);
})();
