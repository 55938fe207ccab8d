declare module "@echogarden/espeak-ng-emscripten" {
  interface Espeak {
    /** Zero when the voice exists. */
    set_voice(name: string): number;
    set_rate(wordsAMinute: number): void;
    get_samplerate(): number;
    synthesize(text: string, onChunk: (samples: Int16Array) => void): void;
    synthesize_ipa(text: string): { ipa: string };
  }
  export default function load(): Promise<{ eSpeakNGWorker: new () => Espeak }>;
}
