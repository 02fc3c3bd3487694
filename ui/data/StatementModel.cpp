#include "ui/data/StatementModel.h"

#include "core/support/Text.h"
#include "ui/Theme.h"
#include "ui/data/Figures.h"
#include "ui/widgets/Forms.h"

namespace tickmark {

void StatementModel::addLines(const QString& heading, std::vector<Line> lines)
{
    if (lines.empty())
        return;
    m_lines.push_back({heading});
    std::ranges::move(lines, std::back_inserter(m_lines));
}

void StatementModel::setScope(Scope scope)
{
    beginResetModel();
    m_scope = std::move(scope);
    const Panel& panel = m_scope.data->panel();
    m_company = int(panel.companies().indexOf(m_scope.company));
    const auto rows = m_company < 0 ? std::views::iota(0, 0) : panel.rowsOf(m_company);
    std::multimap<int, int> rowsByYear;
    for (const int row : rows)
        rowsByYear.emplace(panel.row(row).year, row);
    for (const int year : m_scope.newYears) {
        if (!rowsByYear.contains(year))
            rowsByYear.emplace(year, -1);
    }
    m_years.clear();
    m_rows.clear();
    for (const auto& [year, row] : rowsByYear) {
        m_years.push_back(year);
        m_rows.push_back(row);
    }
    const auto hasFigures = [&](const Column* column) {
        return column && std::ranges::any_of(rows, [&](int row) {
                   return m_scope.data->originOf(row, *column) != Origin::None;
               });
    };

    m_lines.clear();
    for (const Statement statement :
         {Statement::Income, Statement::Balance, Statement::CashFlow, Statement::Other}) {
        std::vector<Line> lines;
        for (const LineItem& item : lineItems()) {
            if (item.statement == statement && (m_scope.showsEmpty || hasFigures(panel.item(item.id))))
                lines.push_back({item.name, &item, panel.item(item.id)});
        }
        addLines(statementName(statement), std::move(lines));
    }
    std::vector<Line> described;
    std::vector<Line> indicators;
    for (const Column& column : panel.columns()) {
        if (column.kind == ColumnKind::Label || (column.kind != ColumnKind::Item && hasFigures(&column)))
            (column.kind == ColumnKind::Indicator ? indicators : described)
                .push_back({.text = column.kind == ColumnKind::Currency ? tr("Currency") : column.id,
                            .column = &column});
    }
    addLines(tr("Labels and descriptions"), std::move(described));
    addLines(tr("Ready-made indicators"), std::move(indicators));
    endResetModel();
}

int StatementModel::panelRow(const QModelIndex& index) const
{
    return index.column() < 1 ? -1 : m_rows[index.column() - 1];
}

double StatementModel::valueAt(const QModelIndex& index) const
{
    const Line& line = m_lines[index.row()];
    const int row = panelRow(index);
    return row >= 0 && line.column ? line.column->values[row] : missing;
}

double StatementModel::unitOf(const Line& line) const
{
    return line.isAmount() ? m_scope.unit : 1;
}

Origin StatementModel::originAt(const QModelIndex& index) const
{
    const int row = panelRow(index);
    return row >= 0 && m_lines[index.row()].column ? m_scope.data->originOf(row, *m_lines[index.row()].column)
                                                   : Origin::None;
}

std::vector<Revision> StatementModel::revisionsAt(const QModelIndex& index) const
{
    const Column* column = m_lines[index.row()].column;
    std::vector<Revision> found;
    for (const Revision& revision :
         std::ranges::equal_range(m_scope.data->revisions(), panelRow(index), {}, &Revision::row)) {
        if (column && revision.columnKind == column->kind && revision.id == column->id)
            found.push_back(revision);
    }
    return found;
}

QString StatementModel::explain(const QModelIndex& index) const
{
    const int row = panelRow(index);
    if (row < 0)
        return {};
    const Line& line = m_lines[index.row()];
    QStringList lines{line.column ? m_scope.data->describeOrigin(row, *line.column) : QString()};
    const std::vector<Revision> revisions = revisionsAt(index);
    if (!revisions.empty() && originAt(index) == Origin::Typed)
        lines += tr("By default: %1").arg(figureText(revisions.front().preferred / unitOf(line)));
    for (const Revision& revision : revisions)
        lines += QString("%1: %2 (%3)")
                     .arg(revisionName(revision.kind), figureText(revision.other / unitOf(line)),
                          m_scope.data->describeOther(revision));
    lines.removeAll(QString());
    return lines.join('\n');
}

Cell StatementModel::cellAt(const QModelIndex& index) const
{
    const Line& line = m_lines[index.row()];
    Cell cell{.isStrong = line.isHeading() || (line.item && line.item->isTotal)};
    if (index.column() == 0)
        cell.text = line.text;
    if (index.column() == 0 || line.isHeading())
        return cell;
    const double value = valueAt(index);
    if (isMissing(value))
        cell.text.clear();
    else if (line.column && !line.column->levels.isEmpty())
        cell.text = line.column->levelAt(panelRow(index)).left(80).simplified();
    else
        cell.text =
            unitOf(line) > 1 ? formatNumber(value / m_scope.unit, m_scope.unit > 1000) : figureText(value);
    const Origin origin = originAt(index);
    if (origin == Origin::Typed)
        cell.tone = Tone::Accent;
    else if (!revisionsAt(index).empty())
        cell.tone = Tone::Caution;
    else if (origin == Origin::Derived || origin == Origin::AddedUp)
        cell.tone = Tone::Muted;
    return cell;
}

int StatementModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_lines.size());
}

int StatementModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_years.size()) + 1;
}

QVariant StatementModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Line& line = m_lines[index.row()];
    if (role == Qt::BackgroundRole && line.isHeading())
        return Theme::current().window;
    if (role == Qt::ToolTipRole && index.column() > 0)
        return plainToolTip(explain(index));
    if (role == Qt::EditRole)
        return QString(exactNumber(valueAt(index) / unitOf(line))).replace('.', QLocale().decimalPoint());
    if (role == Qt::FontRole && originAt(index) == Origin::Derived) {
        QFont font;
        font.setItalic(true);
        return font;
    }
    return cellData(cellAt(index), index.column() > 0, role);
}

QVariant StatementModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical) {
        const bool isName = role == Qt::DisplayRole || role == Qt::ToolTipRole;
        return isName ? data(index(section, 0), role) : QVariant();
    }
    if (section < 0 || section > std::ssize(m_years))
        return {};
    if (section == 0)
        return headerCellData(tr("Line"), false, role);
    const int row = m_rows[section - 1];
    const CompanyPeriod period = row < 0 ? CompanyPeriod() : m_scope.data->panel().row(row);
    if (role == Qt::ToolTipRole && period.end.isValid())
        return tr("Ends %1").arg(QLocale().toString(period.end, QLocale::LongFormat));
    if (period.isPartYear || period.basis != Basis::Actual)
        return headerCellData(periodName(period), true, role);
    const QString year = m_years[section - 1] == noYear ? tr("Value") : QString::number(m_years[section - 1]);
    return headerCellData(
        period.months > 0 && period.months != 12 ? tr("%1 (%2 months)").arg(year).arg(period.months) : year,
        true, role);
}

std::optional<Correction> StatementModel::correctionAt(const QModelIndex& index) const
{
    if (index.column() < 1 || !m_scope.isEditable)
        return std::nullopt;
    const Line& line = m_lines[index.row()];
    if (!line.item && !(line.column && line.column->kind == ColumnKind::Label))
        return std::nullopt;
    return Correction{m_scope.company, m_years[index.column() - 1],
                      line.item ? ColumnKind::Item : ColumnKind::Label,
                      line.item ? line.item->id : line.column->id};
}

Qt::ItemFlags StatementModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, correctionAt(index).has_value());
}

bool StatementModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    std::optional<Correction> correction = correctionAt(index);
    if (!correction || role != Qt::EditRole || value == data(index, role))
        return false;
    const std::optional<double> figure = readTyped(value.toString(), unitOf(m_lines[index.row()]));
    correction->value = figure.value_or(missing);
    if (!figure || !correction->isConsistent()) {
        emit refused(value.toString());
        return false;
    }
    emit typed(*correction);
    return true;
}

} // namespace tickmark
