// Runs cases.py and peers.py, and declares the JSON that they print.
import { execFileSync } from "node:child_process";

export interface TrainingCase {
  name: string;
  demo: "colors" | "lines" | "table";
  side: number;
  steps: number;
  rows: number[][];
}

export interface MapErrors {
  quantization: number;
  topographic: number;
}

export interface Photo {
  name: string;
  width: number;
  height: number;
  rgbaBase64: string;
  /** Pillow's error with `side` × `side` colours. */
  palettes: { side: number; error: number }[];
}

type PeerName = "numbasom" | "MiniSom";

export interface PeerResults {
  versions: Record<string, string>;
  seeds: number[];
  /** The duration of one run, by case name. */
  durationsMs: Record<string, Record<PeerName, number>>;
  /** One result per seed, by case name. Only for the cases whose errors are compared. */
  errors: Record<string, Record<PeerName, MapErrors[]> | undefined>;
  photos: Photo[];
}

function runPython(script: string, ...args: string[]) {
  const python = `${process.env.SOM_GRID_TOOLS ?? ".tools"}/python/bin/python`;
  const stdout = execFileSync(python, ["-B", script, ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
  return JSON.parse(stdout);
}

export const loadCases = (): { trainingCases: TrainingCase[]; photoNames: string[] } => runPython("bench/cases.py");

/** `names` selects training cases and photos. */
export const runPeers = (names: string[]): PeerResults => runPython("bench/peers.py", ...names);
