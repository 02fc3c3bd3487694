#pragma once

#include "core/indicators/Indicator.h"
#include "core/indicators/Parser.h"

#include <QHash>

#include <memory>

class QJsonObject;

namespace tickmark {

/// The line items, the formulas under resources/indicators and the user's own, compiled into one graph.
class Catalogue
{
public:
    static constexpr int customLimit = 500;

    [[nodiscard]] static const std::shared_ptr<const Catalogue>& builtIn();
    /// The built-in catalogue with the user's formulas, which may use one another in any order. On failure
    /// `fault`, if given, receives the text to blame in the first of `custom`, or nothing if another is.
    static Result<Catalogue> withCustom(const std::vector<Indicator>& custom, TextSpan* fault = nullptr);

    [[nodiscard]] const std::vector<Indicator>& indicators() const { return m_indicators; }
    [[nodiscard]] std::vector<Indicator> custom() const;
    [[nodiscard]] const std::vector<IndicatorSet>& sets() const { return m_sets; }
    [[nodiscard]] const std::vector<Score>& scores() const { return m_scores; }
    [[nodiscard]] const FormulaGraph& graph() const { return m_graph; }

    /// These give null where there is none.
    [[nodiscard]] const Indicator* find(const QString& id) const;
    [[nodiscard]] const IndicatorSet* findSet(const QString& id) const;
    [[nodiscard]] const Score* findScore(const QString& id) const;
    /// An indicator that is known to exist.
    [[nodiscard]] const Indicator& at(const QString& id) const;
    [[nodiscard]] std::vector<NodeId> nodesOf(const QStringList& ids) const;

    /// Adds an unnamed formula to the graph.
    Result<NodeId> compile(const QString& formula, TextSpan* fault = nullptr);
    /// The same for a formula of the program's own, in which a fault is fatal.
    NodeId compileOurs(const QString& formula);
    /// Adds an imported column of indicators to the graph.
    NodeId readyMade(const QString& heading) { return m_graph.add({.op = Op::ReadyMade, .name = heading}); }

private:
    Catalogue() = default;

    void declare(Indicator indicator);
    void declareItems();
    void declareRatios(const QJsonObject& theme);
    void declareScore(const QJsonObject& entry);
    void declareSet(const QJsonObject& entry);
    QStringList declareRelatives(const Indicator& ratio);
    void addSet(const QString& id, const QString& name, const QString& description,
                const std::function<bool(const Indicator&)>& isMember);
    Result<NodeId> resolve(const QString& id, TextSpan* fault = nullptr);

    FormulaGraph m_graph;
    std::vector<Indicator> m_indicators;
    std::vector<IndicatorSet> m_sets;
    std::vector<Score> m_scores;
    QHash<QString, int> m_index;
    QStringList m_resolving; ///< The formulas being compiled, outermost first.
};

using CataloguePtr = std::shared_ptr<const Catalogue>;

/// The translated text under `key` in an entry of a resource file.
[[nodiscard]] QString translatedText(const QJsonObject& entry, const char* key);

} // namespace tickmark
