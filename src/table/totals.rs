//! Finds the rows that summarize other rows. That takes two signals: the row's name, and its numbers.

use super::scan::ColumnScan;
use super::scheduler::Scheduler;
use super::warning::LineList;
use super::{LineRole, Table, TableError};
use std::ops::Range;

const SUM_WORDS: &str = "total totals subtotal sub-total sum summe zwischensumme gesamt gesamtsumme insgesamt \
    gesamtergebnis totale totaal totalt summa suma soma somme razem celkem toplam yhteensä Итого итого Всего \
    合計 合计 总计 総計 小計 합계";
const MEAN_WORDS: &str = "mean average avg mittelwert durchschnitt moyenne promedio 平均";
/// Published totals are computed before their terms are rounded.
const RELATIVE_TOLERANCE: f64 = 0.005;
const MAX_TRAILING_ROWS: usize = 6;

/// What a row's name says that it holds.
#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Sum,
    Mean,
}

/// The values of one column in some rows.
#[derive(Clone, Copy)]
struct Summary {
    sum: f64,
    count: f64,
    /// The range covers only the rows that are not named like a statistic.
    min: f64,
    max: f64,
}

/// One [`Summary`] for each column.
type Terms = Vec<Summary>;

impl Table {
    /// Removes the totals from the rows, and returns whether there were any.
    pub(super) async fn exclude_totals(
        &mut self,
        scans: &[ColumnScan],
        scheduler: &mut Scheduler,
    ) -> Result<bool, TableError> {
        let named_rows = self.find_named_rows(scans, scheduler).await?;
        let columns: Vec<_> = scans.iter().filter(|scan| scan.is_numeric()).map(|scan| &scan.values[..]).collect();
        let row_count = self.row_count();
        let all = sum_rows(&columns, 0..row_count, &named_rows, scheduler).await;
        let mut unnamed = all.clone();
        for &(row, _) in &named_rows {
            scheduler.add_work(columns.len()).await;
            unnamed = subtract_row(&columns, row, &unnamed);
        }

        // A name on many rows that mostly do not agree is a category, such as the rating `average`.
        let (mut votes, mut agreements) = ([0; 2], Vec::new());
        let mut above = sum_rows(&columns, 0..named_rows.first().map_or(0, |first| first.0), &[], scheduler).await;
        for (index, &(row, statistic)) in named_rows.iter().enumerate() {
            let end = named_rows.get(index + 1).map_or(row_count, |next| next.0);
            let below = sum_rows(&columns, row + 1..end, &[], scheduler).await;
            // One column often equals a mean by chance, so that suffices only at the end of the table.
            let is_at_end = row_count - row == named_rows.len() - index;
            let min_count = if statistic == Statistic::Sum || is_at_end { 1 } else { 2 };
            let groups = [&above, &below, &unnamed, &subtract_row(&columns, row, &all)];
            let agrees = groups.iter().any(|terms| count_matches(&columns, row, statistic, terms) >= min_count);
            votes[statistic as usize] += if agrees { 2 } else { -1 };
            agreements.push(agrees);
            above = if row + 1 < end { below } else { above };
        }

        let [mut totals, mut namesakes, mut sums, mut trailing_rows] = <[LineList; 4]>::default();
        for (&(row, statistic), agrees) in named_rows.iter().zip(agreements) {
            if agrees && votes[statistic as usize] >= 0 {
                totals.add_record(&self.grid, self.get_record(row));
                self.grid.records[self.row_records[row] as usize].role = LineRole::Total;
            } else if statistic == Statistic::Sum || row + 1 == row_count {
                namesakes.add_record(&self.grid, self.get_record(row));
            }
        }
        let last = row_count - 1;
        let is_sum = count_matches(&columns, last, Statistic::Sum, &subtract_row(&columns, last, &all)) > 0;
        if last > 2 && named_rows.last().is_none_or(|named| named.0 != last) && is_sum {
            sums.add_record(&self.grid, self.get_record(last));
        }
        // Other statistics, such as SD, often follow a mean. Their numbers are not checked.
        let is_total = |row: usize| self.get_record(row).role == LineRole::Total;
        if let Some(&(row, Statistic::Mean)) = named_rows.iter().rfind(|named| is_total(named.0))
            && last - row <= MAX_TRAILING_ROWS
        {
            (row + 1..row_count).for_each(|row| trailing_rows.add_record(&self.grid, self.get_record(row)));
        }
        self.row_records.retain(|&index| self.grid.records[index as usize].role == LineRole::Data);
        let warning = totals.create_warning("Excluded as totals of other rows");
        self.warnings
            .extend(warning.map(|warning| warning.with_suggestion("Include totals".into(), "include-totals", "")));
        self.warnings
            .extend(namesakes.create_warning("Named like totals, but trained on because their numbers do not agree"));
        let subject = "Equal to the sum of the rows above, but trained on because it is not named like a total";
        self.warnings.extend(sums.create_warning(subject));
        self.warnings.extend(trailing_rows.create_warning("Below the mean, but trained on like other rows"));
        if self.row_records.is_empty() { Err(TableError::NoRows) } else { Ok(totals.count > 0) }
    }

    /// The rows in which the first or last word of a text cell names a statistic, as in `North total` or `Mean:`.
    async fn find_named_rows(
        &self,
        scans: &[ColumnScan],
        scheduler: &mut Scheduler,
    ) -> Result<Vec<(usize, Statistic)>, TableError> {
        let sum_words = SUM_WORDS.split(' ').map(|word| (word, Statistic::Sum));
        let words: Vec<_> = sum_words.chain(MEAN_WORDS.split(' ').map(|word| (word, Statistic::Mean))).collect();
        let find_word = |word: &str| words.iter().find(|entry| entry.0.eq_ignore_ascii_case(word)).map(|entry| entry.1);
        let scans: Vec<_> = scans.iter().filter(|scan| scan.text_cells.count > scan.date_count).collect();
        let mut named_rows = Vec::new();
        for row in 0..self.row_count() {
            scheduler.add_work(1 + scans.len()).await;
            let statistic = scans.iter().filter(|scan| scan.values[row].is_nan()).find_map(|scan| {
                let name = self.grid.get_cell(self.get_record(row), scan.position).trim_matches(['*', ':', '.']);
                let mut parts = (name.len() <= 100).then_some(name)?.split([' ', ':']);
                parts.next().and_then(find_word).or_else(|| parts.next_back().and_then(find_word))
            });
            named_rows.try_reserve(1)?;
            named_rows.extend(statistic.map(|statistic| (row, statistic)));
        }
        Ok(named_rows)
    }
}

async fn sum_rows(
    columns: &[&[f64]],
    rows: Range<usize>,
    named_rows: &[(usize, Statistic)],
    scheduler: &mut Scheduler,
) -> Terms {
    let mut terms = Vec::new();
    for values in columns {
        scheduler.add_work(2 + rows.len() / 10).await;
        let mut summary = Summary { sum: 0.0, count: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY };
        let mut named_rows = named_rows;
        for row in rows.clone() {
            let value = values[row];
            match named_rows {
                [first, rest @ ..] if first.0 == row => named_rows = rest,
                _ => (summary.min, summary.max) = (summary.min.min(value), summary.max.max(value)),
            }
            if !value.is_nan() {
                (summary.sum, summary.count) = (summary.sum + value, summary.count + 1.0);
            }
        }
        terms.push(summary);
    }
    terms
}

fn subtract_row(columns: &[&[f64]], row: usize, terms: &Terms) -> Terms {
    let pairs = columns.iter().map(|values| values[row]).zip(terms);
    pairs
        .map(
            |(value, &term)| {
                if value.is_nan() { term } else { Summary { sum: term.sum - value, count: term.count - 1.0, ..term } }
            },
        )
        .collect()
}

/// The number of columns in which `row` is the statistic of `terms`; 0 if the row as a whole disagrees.
fn count_matches(columns: &[&[f64]], row: usize, statistic: Statistic, terms: &Terms) -> usize {
    let (mut match_count, mut mismatch_count, mut term_count) = (0, 0, 0.0_f64);
    // Matches minus mismatches among the values outside the range of their terms, where no rate or mean lies.
    let (mut outside_balance, mut has_outside_match) = (0, false);
    for (value, &Summary { sum, count, min, max }) in columns.iter().map(|values| values[row]).zip(terms) {
        if value.is_nan() || value == 0.0 && sum == 0.0 {
            continue;
        }
        let is_close = |expected: f64| (expected - value).abs() <= RELATIVE_TOLERANCE * value.abs();
        let is_rounded_mean = |scale: f64| is_close((sum / count * scale).round() / scale);
        let is_match = match statistic {
            Statistic::Sum => is_close(sum),
            Statistic::Mean => count > 1.0 && [1.0, 1e1, 1e2, 1e3, 1e12].into_iter().any(is_rounded_mean),
        };
        *(if is_match { &mut match_count } else { &mut mismatch_count }) += 1;
        if value < min || value > max {
            outside_balance += if is_match { 1 } else { -1 };
            has_outside_match |= is_match;
        }
        term_count = term_count.max(count);
    }
    // A line of sums has rates and years too. With more terms, a match is less likely to be chance.
    let agrees = mismatch_count == 0
        || term_count > 1.0 && match_count > mismatch_count
        || term_count > 2.0
            && statistic == Statistic::Sum
            && (match_count == mismatch_count || has_outside_match && outside_balance >= 0);
    if agrees { match_count } else { 0 }
}
