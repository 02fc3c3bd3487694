#include "core/statements/Dataset.h"

#include "core/statements/Documents.h"

#include <algorithm>

namespace tickmark {
namespace {

/// Line items come first, in the order of the statements; other columns keep the order of their files.
void orderColumns(std::vector<Column>& columns)
{
    std::ranges::stable_sort(columns, {}, [](const Column& column) {
        return column.kind == ColumnKind::Item ? findLineItem(column.id) - lineItems().data()
                                               : std::ssize(lineItems());
    });
}

void annualise(std::vector<Column>& columns, const std::vector<CompanyPeriod>& rows)
{
    for (size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].annualisedFrom == 0)
            continue;
        for (Column& column : columns) {
            if (column.kind == ColumnKind::Item && findLineItem(column.id)->isFlow)
                column.values[row] *= double(monthsInYear) / rows[row].annualisedFrom;
        }
    }
}

const Column* findItem(const std::vector<Column>& columns, const QString& id)
{
    const auto found = std::ranges::find_if(
        columns, [&](const Column& each) { return each.kind == ColumnKind::Item && each.id == id; });
    return found == columns.end() ? nullptr : &*found;
}

} // namespace

std::vector<Correction> standingCorrections(const std::vector<Correction>& log,
                                            const QHash<QString, QString>& presentNames)
{
    const auto keyOf = [&](const Correction& entry) {
        return std::tuple(presentNames.value(entry.company, entry.company), entry.year, entry.kind, entry.id);
    };
    std::map<decltype(keyOf({})), const Correction*> latest;
    for (const Correction& entry : log)
        latest[keyOf(entry)] = &entry;
    std::vector<Correction> standing;
    for (const Correction& entry : log) {
        if (latest[keyOf(entry)] == &entry && !entry.isWithdrawal)
            standing.push_back(entry);
    }
    return standing;
}

bool Correction::isConsistent() const
{
    const bool isItem = kind == ColumnKind::Item && findLineItem(id) && !std::isinf(value);
    const bool isLabel =
        kind == ColumnKind::Label && !id.isEmpty() && (isMissing(value) || value == 0 || value == 1);
    return !company.isEmpty() && year >= 0 && year <= 9999 && (isItem || isLabel);
}

Dataset::Dataset(std::vector<SourcePtr> sources, std::vector<Correction> corrections,
                 std::vector<CompanyLink> links)
    : m_sources(std::move(sources)), m_corrections(std::move(corrections)), m_links(std::move(links))
{
    const std::vector<Correction> typed = standingCorrections(m_corrections);
    QStringList typedNames;
    for (const Correction& correction : typed)
        typedNames << correction.company;
    typedNames.removeDuplicates();
    // A name that the user gave a company is not a new company.
    typedNames.removeIf([&](const QString& name) {
        return std::ranges::any_of(m_links,
                                   [&](const CompanyLink& link) {
                                       return link.other == name && link.kind == CompanyLink::Kind::SameAs;
                                   }) &&
               std::ranges::count(m_links, name, &CompanyLink::name) == 0;
    });
    m_register = std::make_shared<CompanyRegister>(m_sources, typedNames, m_links);
    std::vector<Correction> placed = standingCorrections(m_corrections, m_register->presentNames());
    std::erase_if(placed, [&](const Correction& each) { return m_register->find(each.company) < 0; });
    fillYearsAndParts(Basis::Actual, placed);
    m_panel.attach(std::make_shared<Documents>(m_sources, m_panel));
    m_budget = planned(Basis::Budget);
    m_forecast = planned(Basis::Forecast);
}

std::shared_ptr<Dataset> Dataset::sibling() const
{
    auto made = std::make_shared<Dataset>();
    made->m_sources = m_sources;
    made->m_register = m_register;
    return made;
}

DatasetPtr Dataset::planned(Basis basis) const
{
    const auto hasBasis = [&](const SourcePtr& source) {
        return std::ranges::count(source->rows, basis, &CompanyPeriod::basis) > 0;
    };
    if (std::ranges::none_of(m_sources, hasBasis))
        return nullptr;
    const std::shared_ptr<Dataset> made = sibling();
    made->fillYearsAndParts(basis, {});
    return made;
}

void Dataset::fillYearsAndParts(Basis basis, const std::vector<Correction>& typed)
{
    RowPlans plans = planRows({m_sources, *m_register, basis}, typed);
    if (!plans.partYears.rows.empty()) {
        const std::shared_ptr<Dataset> parts = sibling();
        parts->fill(std::move(plans.partYears), {});
        m_partYears = parts;
    }
    fill(std::move(plans.years), typed);
}

void Dataset::fill(RowPlan plan, const std::vector<Correction>& typed, const Panel* wholeYears)
{
    m_lineage = std::move(plan.lineage);
    m_summands = std::move(plan.summands);
    Merged merged = merge(m_sources, m_lineage);
    m_revisions = std::move(merged.revisions);
    addUp(merged.columns);
    applyCorrections(typed, plan.rows, merged.columns);

    // The panel numbers only the companies that it has rows for.
    QStringList names;
    for (int last = -1; CompanyPeriod & row : plan.rows) {
        if (std::exchange(last, row.company) != row.company)
            names << m_register->nameOf(row.company);
        row.company = int(names.size()) - 1;
    }
    const auto isPrinted = [](const SourcePtr& source) { return !source->filings.empty(); };
    if (std::ranges::any_of(m_sources, isPrinted)) {
        const auto currencies = std::ranges::find(merged.columns, ColumnKind::Currency, &Column::kind);
        const Panel outline(names, plan.rows,
                            currencies == merged.columns.end() ? std::vector<Column>()
                                                               : std::vector{*currencies});
        derive(merged.columns, m_derived, openingBalances(outline, merged.columns, wholeYears));
    } else {
        derive(merged.columns, m_derived);
    }
    annualise(merged.columns, plan.rows);
    orderColumns(merged.columns);
    m_panel =
        Panel(std::move(names), std::move(plan.rows), std::move(merged.columns), m_register->presentNames());
    for (const Column* column : m_panel.columns(ColumnKind::Item)) {
        const bool mayBeDerived =
            findLineItem(column->id)->statement == Statement::CashFlow && m_derived.contains(column->id);
        for (int row = 0; mayBeDerived && row < m_panel.rowCount(); ++row) {
            if (derivationOf(row, *column))
                m_panel.markDerivedCashFlow(row, column->id);
        }
    }
}

void Dataset::addUp(std::vector<Column>& columns)
{
    if (m_summands.empty())
        return;
    const std::vector<Column>& parts = m_partYears ? m_partYears->panel().columns() : columns;
    for (Column& column : columns) {
        const LineItem* item = column.kind == ColumnKind::Item ? findLineItem(column.id) : nullptr;
        const Column* part =
            item && item->isFlow && item->measure == Measure::Money ? findItem(parts, column.id) : nullptr;
        if (!part)
            continue;
        for (const auto& [row, summands] : m_summands) {
            double sum = 0; // one unknown month leaves it unknown
            for (const int summand : summands)
                sum += m_partYears && m_partYears->derivationOf(summand, *part) ? missing
                                                                                : part->values[summand];
            const bool isInOneCurrency =
                std::ranges::count(m_lineage.of(row), Contribution::Standing::OtherCurrency,
                                   &Contribution::standing) == 0;
            if (!isMissing(column.values[row]) || isMissing(sum) || !isInOneCurrency)
                continue;
            constexpr double centsPerUnit = 100;
            column.values[row] = std::nearbyint(sum * centsPerUnit) / centsPerUnit; // sheds binary noise
            m_derived[column.id].resize(column.values.size());
            m_derived[column.id][row] = addedUp;
        }
    }
}

void Dataset::applyCorrections(const std::vector<Correction>& standing,
                               const std::vector<CompanyPeriod>& rows, std::vector<Column>& columns)
{
    for (const Correction& correction : standing) {
        auto column = std::ranges::find_if(columns, [&](const Column& each) {
            return each.kind == correction.kind && each.id == correction.id;
        });
        if (column == columns.end()) {
            const QStringList levels =
                correction.kind == ColumnKind::Label ? QStringList{"0", "1"} : QStringList();
            column = columns.insert(
                column, {correction.kind, correction.id, std::vector(rows.size(), missing), levels});
        }
        const std::pair wanted(m_register->find(correction.company), correction.year);
        const auto row = int(std::ranges::lower_bound(rows, wanted, {},
                                                      [](const CompanyPeriod& each) {
                                                          return std::pair(each.company, each.year);
                                                      }) -
                             rows.begin());
        column->values.at(row) = correction.value;
        m_typed[{row, correction.kind, correction.id}] = correction;
        if (correction.kind == ColumnKind::Item && isMissing(correction.value)) {
            m_derived[correction.id].resize(rows.size());
            m_derived[correction.id][row] = neverDerived;
        }
    }
}

OpeningBalances Dataset::openingBalances(const Panel& outline, const std::vector<Column>& columns,
                                         const Panel* wholeYears) const
{
    OpeningBalances opening;
    // A table of company-years leaves cash flows out by its own choice, so only printed statements get them.
    for (int row = 0; row < outline.rowCount(); ++row) {
        if (std::ranges::any_of(m_lineage.of(row), [&](const Contribution& from) {
                return !m_sources[from.source]->filings.empty();
            }))
            opening.rows.push_back(row);
    }
    opening.figure = [&outline, &columns, wholeYears](int row, const LineItem& item) {
        const CompanyPeriod& period = outline.row(row);
        int before = period.isPartYear
                         ? outline.findPart(period.company, monthNumberOf(period.end) - period.months, 0)
                         : outline.priorRow(row);
        const Column* column = findItem(columns, item.id);
        if (wholeYears) {
            const int company = wholeYears->findCompany(outline.companyOf(row));
            before = company < 0 ? -1 : wholeYears->findRow(company, period.year - 1);
            column = wholeYears->item(item.id);
        }
        const bool hasOpening = column && before >= 0 && !(period.isPartYear && period.months == 0);
        return hasOpening ? column->values[before] : missing;
    };
    return opening;
}

std::span<const int> Dataset::summandsOf(int row) const
{
    const auto found = m_summands.find(row);
    return found == m_summands.end() ? std::span<const int>() : found->second;
}

QStringList Dataset::companiesWithActuals() const
{
    QStringList names = m_panel.companies();
    if (!m_partYears)
        return names;
    const QSet<QString> known(names.begin(), names.end());
    for (const QString& name : m_partYears->panel().companies()) {
        if (!known.contains(name) && !unfinishedYears(name).empty())
            names << name;
    }
    return names;
}

bool Dataset::isSimulated() const
{
    return std::ranges::count(m_sources, SourceKind::Simulated, &Source::kind) > 0;
}

bool Dataset::hasMixedCurrencies() const
{
    const Column* currencies = m_panel.first(ColumnKind::Currency);
    if (!currencies)
        return false;
    const auto first = std::ranges::find_if_not(currencies->values, isMissing);
    return std::any_of(first, currencies->values.end(),
                       [&](double currency) { return !isMissing(currency) && currency != *first; });
}

} // namespace tickmark
