//! The table that compares every order on the sheet's jobs.

use crate::components::Table;
use crate::prelude::*;
use schedlab_teaching::homework::{Ranking, RankingRow, Sheet, SheetEditor};

#[component]
pub fn RankingTable(sheet: Memo<Sheet>, editor: RwSignal<SheetEditor>) -> impl IntoView {
    let render_table = move || {
        let ranking = sheet.read().rank_orders()?;
        let current_order = sheet.read().order();
        let rows = ranking.rows.iter().map(|row| render_row(&ranking, row, row.order == current_order, editor));
        let rows = rows.collect_view();
        let mut columns = vec!["Order".to_string()];
        columns.extend(Ranking::MEASURES.map(|measure| measure.label().to_string()));
        columns.push("Switches".into());
        let caption =
            format!("Means, with the lowest in bold. {} Choose an order to see it worked.", ranking.describe_quantum());
        Some(view! {
            <Table label="Orders" columns>
                {rows}
            </Table>
            <p class="caption">{caption}</p>
        })
    };

    view! {
        <div class="ranking">
            <h2>"Every order on these jobs"</h2>
            {render_table}
        </div>
    }
}

fn render_row(
    ranking: &Ranking,
    row: &RankingRow,
    is_current: bool,
    editor: RwSignal<SheetEditor>,
) -> impl IntoView + use<> {
    let order = row.order;
    let select_order = move |_| editor.write().edit_sheet(|sheet| sheet.set_order(order));
    let means = row.means.iter().enumerate().map(|(column, &mean)| {
        view! {
            <td>
                <span class:best=ranking.is_lowest_mean(column, mean)>{RankingRow::format_mean(mean)}</span>
            </td>
        }
    });

    view! {
        <tr>
            <th scope="row">
                <button type="button" class="link" class:current=is_current on:click=select_order>
                    {order.description().textbook_title}
                </button>
            </th>
            {means.collect_view()}
            <td>{row.switch_count}</td>
        </tr>
    }
}
