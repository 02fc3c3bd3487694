#include "core/review/ReviewContext.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace tickmark {

ReviewContext::ReviewContext(DatasetPtr data, const Catalogue& catalogue, Progress progress)
    : m_data(std::move(data)), m_catalogue(catalogue)
{
    for (const Indicator& indicator : m_catalogue.indicators())
        m_nodes.push_back(indicator.node);
    for (const Column* column : panel().columns(ColumnKind::Indicator)) {
        m_nodes.push_back(m_catalogue.readyMade(column->id));
        m_imported.push_back({.id = '[' + column->id + ']',
                              .name = column->id,
                              .explanation = tr("As it was imported."),
                              .theme = tr("Imported indicators"),
                              .node = m_nodes.back()});
    }
    for (const auto& entry : jsonResource("review/analytics.json").array())
        addAnalytic(entry.toObject());
    for (const LineItem& item : lineItems()) {
        if (panel().item(item.id))
            addStatementLines(item);
    }
    m_peerStatistics.emplace(panel(), m_catalogue.graph(), m_nodes, nullptr, progress);
}

ReviewContextPtr ReviewContext::yearToDate(const QString& company, int year) const
{
    return std::make_shared<ReviewContext>(m_data->yearToDate(company, year), m_catalogue);
}

NodeId ReviewContext::compile(const QString& formula)
{
    return m_nodes.emplace_back(m_catalogue.compileOurs(formula));
}

void ReviewContext::addAnalytic(const QJsonObject& entry)
{
    Analytic analytic{.id = entry["id"].toString(),
                      .theme = translatedText(entry, "theme"),
                      .name = translatedText(entry, "name"),
                      .sentence = translatedText(entry, "sentence"),
                      .assertion = translatedText(entry, "assertion"),
                      .response = translatedText(entry, "response"),
                      .scheme = entry["scheme"].toString(),
                      .actual = compile(entry["actual"].toString())};
    if (entry.contains("condition")) {
        analytic.condition = compile(entry["condition"].toString());
        analytic.conditionFlag = entry["flag"] == "alert" ? Flag::Alert : Flag::Watch;
    } else {
        const QString driver = entry["driver"].toString();
        analytic.concern = Concern(concernKeys.indexOf(entry["concern"].toString()));
        analytic.own = {entry["rate"].toString(), translatedText(entry, "rate_words"), compile(driver)};
        analytic.peers =
            entry.contains("peer_rate")
                ? ExpectationModel{entry["peer_rate"].toString(), translatedText(entry, "peer_rate_words"),
                                   compile(entry["peer_driver"].toString())}
                : analytic.own;
        analytic.fromLastYear = compile(QString("prior(%1) * (%2)").arg(analytic.own.rate, driver));
        analytic.fromTrend = compile(QString("trend(%1) * (%2)").arg(analytic.own.rate, driver));
    }
    m_analytics.push_back(std::move(analytic));
}

void ReviewContext::addStatementLines(const LineItem& item)
{
    const Indicator line = m_catalogue.at(item.id);
    const auto add = [&](StatementView view, const QString& name, const QString& formula, Unit unit) {
        m_lines[{item.id, view}] = {
            .id = item.id, .name = name.arg(item.name), .unit = unit, .node = compile(formula.arg(item.id))};
    };
    m_lines[{item.id, StatementView::Amounts}] = line;
    add(StatementView::Movement, tr("%1: change on last year"), "change(%1)", line.unit);
    add(StatementView::Growth, tr("%1: growth on last year"), "growth(%1)", Unit::Percent);
    if (item.statement == Statement::Balance)
        add(StatementView::CommonSize, tr("%1: share of total assets"), "%1 / total_assets", Unit::Percent);
    else if (item.measure == Measure::Money && item.statement != Statement::Other)
        add(StatementView::CommonSize, tr("%1: share of revenue"), "%1 / revenue", Unit::Percent);
}

const Analytic* ReviewContext::findAnalytic(const QString& id) const
{
    const auto found = std::ranges::find(m_analytics, id, &Analytic::id);
    return found == m_analytics.end() ? nullptr : &*found;
}

const Indicator* ReviewContext::findIndicator(const QString& id) const
{
    if (const Indicator* indicator = m_catalogue.find(id))
        return indicator;
    const auto found = std::ranges::find(m_imported, id, &Indicator::id);
    return found == m_imported.end() ? nullptr : &*found;
}

const Indicator* ReviewContext::statementLine(const QString& item, StatementView view) const
{
    const auto found = m_lines.find({item, view});
    return found == m_lines.end() ? nullptr : &found->second;
}

std::vector<IndicatorSet> setsToShow(const ReviewContext& context)
{
    std::vector<IndicatorSet> sets = context.catalogue().sets();
    std::erase_if(sets, [](const IndicatorSet& set) { return set.id == "scores" || set.id == "items"; });
    std::ranges::stable_partition(sets, [](const IndicatorSet& set) { return set.id == "audit"; });
    IndicatorSet imported{"imported", tr("Imported indicators"),
                          tr("The columns of indicators in your files.")};
    for (const Indicator& indicator : context.imported())
        imported.members << indicator.id;
    if (!imported.members.isEmpty())
        sets.insert(context.panel().item("revenue") ? sets.end() : sets.begin(), imported);
    return sets;
}

QStringList searchIndicators(const ReviewContext& context, const QString& text)
{
    QStringList ids;
    for (const auto* list : {&context.catalogue().indicators(), &context.imported()}) {
        for (const Indicator& each : *list) {
            if (each.kind <= IndicatorKind::Amount && (each.name.contains(text, Qt::CaseInsensitive) ||
                                                       each.id.contains(text, Qt::CaseInsensitive)))
                ids << each.id;
        }
    }
    return ids;
}

} // namespace tickmark
