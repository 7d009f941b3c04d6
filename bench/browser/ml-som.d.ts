declare module "ml-som" {
  export default class Som {
    constructor(columns: number, rows: number, options: { fields: number; iterations: number; torus: boolean });
    train(rows: number[][]): void;
  }
}
