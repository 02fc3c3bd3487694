#include "core/indicators/Catalogue.h"

#include "core/statements/LineItems.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

namespace tickmark {
namespace {

constexpr int chainLimit = 20;

template <typename Enum>
Enum enumFrom(const QJsonValue& word, const QStringList& keys)
{
    const qsizetype index = keys.indexOf(word.toString(keys.front()));
    if (index < 0)
        qFatal("Unknown word in resources/indicators: %s", qUtf8Printable(word.toString()));
    return Enum(index);
}

NodeId orFatal(const Result<NodeId>& compiled, const QString& id)
{
    if (!compiled)
        qFatal("%s: %s", qUtf8Printable(id), qUtf8Printable(compiled.error().message()));
    return *compiled;
}

Indicator indicatorFrom(const QJsonObject& entry)
{
    return {.id = entry["id"].toString(),
            .name = translatedText(entry, "name"),
            .formula = entry["formula"].toString(),
            .explanation = translatedText(entry, "explanation"),
            .concern = enumFrom<Concern>(entry["concern"], concernKeys),
            .unit = enumFrom<Unit>(entry["unit"], unitKeys),
            .kind = enumFrom<IndicatorKind>(entry["kind"],
                                            {"ratio", "size", "amount", "score", "relative", "part"}),
            .source = entry["source"].toString()};
}

/// The text of a score's weighted sum, so that the formula shown is the one that the bars add up to.
QString weightedSum(const QJsonObject& score)
{
    static const QRegularExpression isSimple(R"(^\w+(\(.*\))?$)");
    QString sum = score["constant"].isDouble() ? QString::number(score["constant"].toDouble()) : QString();
    for (const auto& entry : score["terms"].toArray()) {
        const QJsonObject term = entry.toObject();
        const double weight = term["weight"].toDouble(1);
        const QString formula = term["formula"].toString();
        if (!sum.isEmpty())
            sum += weight < 0 ? " - " : " + ";
        sum += std::abs(weight) == 1 ? QString() : QString::number(std::abs(weight)) + " * ";
        sum += formula.contains(isSimple) && !formula.contains(QRegularExpression("[<>]"))
                   ? formula
                   : '(' + formula + ')';
    }
    return sum;
}

Result<void> checkCustom(const Indicator& indicator, const Catalogue& catalogue)
{
    static const QRegularExpression isName("\\A(?!(and|or|not)\\z)[a-z_][a-z_0-9]{0,59}\\z");
    if (!indicator.id.contains(isName))
        return Error{.problem = tr("\"%1\" cannot be the id of a formula.").arg(indicator.id.left(60)),
                     .remedy =
                         tr("Use up to 60 small letters, digits and underscores, starting with a letter.")};
    if (catalogue.find(indicator.id) || catalogue.findSet(indicator.id) || indicator.id == "custom")
        return Error{.problem = tr("The id \"%1\" is taken.").arg(indicator.id),
                     .remedy = tr("Choose another.")};
    return {};
}

} // namespace

QString translatedText(const QJsonObject& entry, const char* key)
{
    return tr(qUtf8Printable(entry[QLatin1String(key)].toString()));
}

const CataloguePtr& Catalogue::builtIn()
{
    static const CataloguePtr instance = [] {
        Catalogue catalogue;
        catalogue.declareItems();
        for (const auto& theme : jsonResource("indicators/ratios.json").array())
            catalogue.declareRatios(theme.toObject());
        for (const auto& score : jsonResource("indicators/scores.json").array())
            catalogue.declareScore(score.toObject());
        const auto ofKind = [](IndicatorKind kind) {
            return [=](const Indicator& each) { return each.kind == kind; };
        };
        catalogue.addSet("ratios", tr("All ratios"), tr("Every ratio, size measure and governance fact."),
                         [](const Indicator& each) { return each.kind <= IndicatorKind::Size; });
        for (const auto& set : jsonResource("indicators/sets.json").array())
            catalogue.declareSet(set.toObject());
        catalogue.addSet("scores", tr("Published scores"), tr("Every published score."),
                         ofKind(IndicatorKind::Score));
        catalogue.addSet("items", tr("Raw line items"), tr("The statements' figures as they stand."),
                         ofKind(IndicatorKind::Item));
        for (const Indicator& indicator : catalogue.m_indicators)
            orFatal(catalogue.resolve(indicator.id), indicator.id);
        return std::make_shared<const Catalogue>(std::move(catalogue));
    }();
    return instance;
}

Result<Catalogue> Catalogue::withCustom(const std::vector<Indicator>& custom, TextSpan* fault)
{
    if (std::ssize(custom) > customLimit)
        return Error{.problem = tr("A project holds at most %1 formulas of its own.").arg(customLimit),
                     .remedy = tr("Remove one first.")};
    Catalogue catalogue = *builtIn();
    for (Indicator indicator : custom) {
        TRY(checkCustom(indicator, catalogue));
        indicator.kind = indicator.unit == Unit::Money ? IndicatorKind::Amount : IndicatorKind::Ratio;
        indicator.theme = tr("Your formulas");
        indicator.isCustom = true;
        indicator.node = -1;
        catalogue.declare(std::move(indicator));
    }
    for (const Indicator& indicator : custom) {
        if (const Result<NodeId> node = catalogue.resolve(indicator.id, std::exchange(fault, nullptr)); !node)
            return node.error().within(indicator.id);
    }
    if (!custom.empty())
        catalogue.addSet("custom", tr("Your formulas"), tr("The formulas written in this project."),
                         &Indicator::isCustom);
    return catalogue;
}

void Catalogue::declare(Indicator indicator)
{
    if (m_index.contains(indicator.id))
        qFatal("Two indicators have the id %s", qUtf8Printable(indicator.id));
    m_index.insert(indicator.id, int(m_indicators.size()));
    m_indicators.push_back(std::move(indicator));
}

void Catalogue::declareItems()
{
    const auto unitOf = [](Measure measure) {
        if (measure == Measure::Money)
            return Unit::Money;
        if (measure == Measure::PerShare)
            return Unit::PerShare;
        return measure == Measure::Share ? Unit::Percent : Unit::Whole;
    };
    for (const LineItem& item : lineItems()) {
        declare({.id = item.id,
                 .name = item.name,
                 .explanation = tr("%1: the figure as it stands.").arg(statementName(item.statement)),
                 .unit = unitOf(item.measure),
                 .kind = IndicatorKind::Item,
                 .theme = tr("Raw line items"),
                 .node = m_graph.add({.op = Op::Item, .name = item.id})});
    }
}

void Catalogue::declareRatios(const QJsonObject& theme)
{
    for (const auto& entry : theme["indicators"].toArray()) {
        Indicator indicator = indicatorFrom(entry.toObject());
        indicator.theme = translatedText(theme, "theme");
        declare(std::move(indicator));
    }
}

void Catalogue::declareScore(const QJsonObject& entry)
{
    Indicator indicator = indicatorFrom(entry);
    indicator.formula.replace("SUM", weightedSum(entry));
    indicator.kind = IndicatorKind::Score;
    indicator.theme = tr("Published scores");
    Score score{.id = indicator.id,
                .constant = entry["constant"].toDouble(),
                .variant = translatedText(entry, "variant"),
                .scope = translatedText(entry, "scope"),
                .record = translatedText(entry, "record"),
                .flagTheme = translatedText(entry, "flags")};
    for (const auto& each : entry["terms"].toArray()) {
        const QJsonObject term = each.toObject();
        score.terms.push_back({translatedText(term, "name"), term["weight"].toDouble(1),
                               term["neutral"].toDouble(), compileOurs(term["formula"].toString())});
    }
    for (const auto& each : entry["zones"].toArray()) {
        const QJsonObject zone = each.toObject();
        score.zones.push_back({translatedText(zone, "name"),
                               enumFrom<Flag>(zone["flag"], {"unknown", "clear", "watch", "alert"}),
                               zone["up_to"].toDouble(zone["below"].toDouble()), zone.contains("up_to")});
    }
    declare(std::move(indicator));
    m_scores.push_back(std::move(score));
}

void Catalogue::declareSet(const QJsonObject& entry)
{
    IndicatorSet set{entry["id"].toString(), translatedText(entry, "name"),
                     translatedText(entry, "description")};
    for (const auto& member : entry["members"].toArray()) {
        const Indicator ratio = at(member.toString());
        set.members << ratio.id;
        if (entry["with_relatives"].toBool())
            set.members << declareRelatives(ratio);
    }
    m_sets.push_back(std::move(set));
}

QStringList Catalogue::declareRelatives(const Indicator& ratio)
{
    const std::array<QString, 3> references[] = {{"top", "top_peers", tr("the five largest peers")},
                                                 {"closest", "closest_peers", tr("the five closest peers")},
                                                 {"prior", "prior", tr("last year")}};
    QStringList ids;
    for (const auto& [suffix, function, words] : references) {
        for (const bool isDifference : {true, false}) {
            ids << ratio.id + (isDifference ? "_less_" : "_over_") + suffix;
            declare({.id = ids.back(),
                     .name = (isDifference ? tr("%1, less that of %2") : tr("%1, over that of %2"))
                                 .arg(ratio.name, words),
                     .formula = QString("%1 %2 %3(%1)").arg(ratio.id, isDifference ? "-" : "/", function),
                     .explanation = ratio.explanation + ' ' + tr("Here it is set against %1.").arg(words),
                     .concern = ratio.concern,
                     .unit = isDifference ? ratio.unit : Unit::Number,
                     .kind = IndicatorKind::Relative,
                     .theme = tr("Against peers and last year"),
                     .source = tr("Our reading of Abbasi et al. (2012)")});
        }
    }
    return ids;
}

void Catalogue::addSet(const QString& id, const QString& name, const QString& description,
                       const std::function<bool(const Indicator&)>& isMember)
{
    IndicatorSet set{id, name, description};
    for (const Indicator& indicator : m_indicators) {
        if (isMember(indicator))
            set.members << indicator.id;
    }
    m_sets.push_back(std::move(set));
}

Result<NodeId> Catalogue::resolve(const QString& id, TextSpan* fault)
{
    if (!m_index.contains(id)) {
        QStringList ids;
        for (const Indicator& indicator : m_indicators)
            ids << indicator.id;
        return Error{
            .problem = tr("There is no line item or indicator \"%1\".").arg(id),
            .remedy = suggestName(id, ids, tr("Write an imported column's heading in [square brackets]."))};
    }
    Indicator& indicator = m_indicators[m_index[id]];
    if (indicator.node >= 0)
        return indicator.node;
    if (m_resolving.contains(id) || m_resolving.size() >= chainLimit)
        return Error{.problem = (m_resolving.contains(id) ? tr("The formula uses itself: %1.")
                                                          : tr("Too many formulas use one another: %1."))
                                    .arg(m_resolving.join(" → ") + " → " + id),
                     .remedy = tr("Write it in terms of line items.")};
    m_resolving << id;
    const Result<NodeId> body = compile(indicator.formula, fault);
    m_resolving.removeLast();
    if (!body)
        return body;
    return indicator.node = m_graph.add({.op = Op::Named, .operands = {*body}, .name = id});
}

Result<NodeId> Catalogue::compile(const QString& formula, TextSpan* fault)
{
    return parseFormula(
        formula, m_graph, [this](const QString& name) { return resolve(name); }, fault);
}

NodeId Catalogue::compileOurs(const QString& formula)
{
    return orFatal(compile(formula), formula);
}

std::vector<Indicator> Catalogue::custom() const
{
    return {std::ranges::find_if(m_indicators, &Indicator::isCustom), m_indicators.end()};
}

const Indicator* Catalogue::find(const QString& id) const
{
    const int index = m_index.value(id, -1);
    return index < 0 ? nullptr : &m_indicators[index];
}

const IndicatorSet* Catalogue::findSet(const QString& id) const
{
    const auto found = std::ranges::find(m_sets, id, &IndicatorSet::id);
    return found == m_sets.end() ? nullptr : &*found;
}

const Score* Catalogue::findScore(const QString& id) const
{
    const auto found = std::ranges::find(m_scores, id, &Score::id);
    return found == m_scores.end() ? nullptr : &*found;
}

const Indicator& Catalogue::at(const QString& id) const
{
    const Indicator* indicator = find(id);
    if (!indicator)
        qFatal("There is no indicator %s", qUtf8Printable(id));
    return *indicator;
}

std::vector<NodeId> Catalogue::nodesOf(const QStringList& ids) const
{
    std::vector<NodeId> nodes;
    for (const QString& id : ids)
        nodes.push_back(at(id).node);
    return nodes;
}

} // namespace tickmark
