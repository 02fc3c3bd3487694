#include "core/review/Engagement.h"

#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace tickmark {
namespace {

/// Names each stored field once, for writing and for reading.
template <typename T>
void visitFields(T& part, auto field)
{
    using Part = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Part, Engagement>) {
        field("planning", part.planning);
        field("findings", part.findings);
        field("covers", part.covers);
    } else if constexpr (std::is_same_v<Part, Planning>) {
        field("materiality", part.materiality);
        field("money_threshold", part.moneyThreshold);
        field("percent_threshold", part.percentThreshold);
        field("basis", part.basis);
        field("budget", part.budget);
        field("peers", part.peers);
    } else if constexpr (std::is_same_v<Part, MaterialityPolicy>) {
        field("basis", part.basis);
        field("share", part.share);
        field("amount", part.amount);
        field("performance_share", part.performanceShare);
        field("trivial_share", part.trivialShare);
        field("reason", part.reason);
    } else if constexpr (std::is_same_v<Part, PeerChoice>) {
        field("rule", part.rule);
        field("count", part.count);
        field("picked", part.picked);
        field("published_industry", part.publishedIndustry);
    } else if constexpr (std::is_same_v<Part, Finding>) {
        field("id", part.id);
        field("year", part.year);
        field("topic", part.topic);
        field("observation", part.observation);
        field("explanation", part.explanation);
        field("evidence", part.evidence);
        field("assertion", part.assertion);
        field("response", part.response);
        field("status", part.status);
        field("prepared", part.prepared);
        field("reviewed", part.reviewed);
        field("figures", part.figures);
        field("result", part.result);
        field("materiality", part.materiality);
    } else if constexpr (std::is_same_v<Part, RecordedFigure>) {
        field("kind", part.kind);
        field("id", part.id);
        field("year", part.year);
        field("value", part.value);
    } else if constexpr (std::is_same_v<Part, PaperCover>) {
        field("reference", part.reference);
        field("purpose", part.purpose);
        field("conclusion", part.conclusion);
        field("prepared", part.prepared);
        field("reviewed", part.reviewed);
        field("signed_digest", part.signedDigest);
    } else if constexpr (std::is_same_v<Part, SignOff>) {
        field("name", part.name);
        field("date", part.date);
    } else {
        field("key", part.first);
        field("value", part.second);
    }
}

template <typename T>
QJsonValue encode(const T& value)
{
    if constexpr (std::is_enum_v<T>) {
        return int(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, QString>) {
        return value;
    } else if constexpr (std::is_same_v<T, QDate>) {
        return value.toString(Qt::ISODate);
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return value ? QJsonValue(*value) : QJsonValue();
    } else if constexpr (std::ranges::range<T>) {
        QJsonArray array;
        for (const auto& each : value)
            array << encode(each);
        return array;
    } else {
        QJsonObject object;
        visitFields(value, [&](const char* key, const auto& member) { object[key] = encode(member); });
        return object;
    }
}

/// False where the JSON has another shape than `value`.
template <typename T>
bool decode(const QJsonValue& json, T& value)
{
    if constexpr (std::is_enum_v<T> || std::is_same_v<T, int>) {
        value = T(json.toInt());
        return json.isDouble();
    } else if constexpr (std::is_same_v<T, double>) {
        value = json.toDouble();
        return json.isDouble();
    } else if constexpr (std::is_same_v<T, QString>) {
        value = json.toString();
        return json.isString();
    } else if constexpr (std::is_same_v<T, QDate>) {
        value = QDate::fromString(json.toString(), Qt::ISODate);
        return json.isString();
    } else if constexpr (std::is_same_v<T, std::optional<double>>) {
        return json.isNull() || decode(json, value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
        std::vector<std::pair<typename T::key_type, typename T::mapped_type>> entries;
        const bool isSound = decode(json, entries);
        value.insert(entries.begin(), entries.end());
        return isSound;
    } else if constexpr (std::ranges::range<T>) {
        bool isSound = json.isArray();
        for (const auto& each : json.toArray())
            isSound &= decode(each, value.emplace_back());
        return isSound;
    } else {
        bool isSound = true;
        visitFields(value, [&](const char* key, auto& member) { isSound &= decode(json[key], member); });
        return isSound;
    }
}

bool isInRange(const Engagement& engagement)
{
    const auto upTo = [](auto value, auto last) { return value >= decltype(value)() && value <= last; };
    const Planning& planning = engagement.planning;
    const MaterialityPolicy& policy = planning.materiality;
    return upTo(policy.basis, MaterialityBasis::Fixed) && policy.share > 0 && policy.share <= 1 &&
           policy.amount >= 0 && upTo(policy.performanceShare, 1) && upTo(policy.trivialShare, 1) &&
           planning.moneyThreshold >= 0 && planning.percentThreshold >= 0 &&
           upTo(planning.basis, ExpectationBasis::Peers) && upTo(planning.peers.rule, PeerRule::Published) &&
           upTo(planning.peers.count, PeerChoice::limit) &&
           std::ranges::all_of(engagement.findings,
                               [&](const Finding& each) { return upTo(each.status, FindingStatus::Closed); });
}

} // namespace

QStringList materialityBasisNames()
{
    return {tr("Suggested"), tr("Income before tax"), tr("Revenue"), tr("Total assets"),
            tr("Equity"),    tr("A fixed amount")};
}

QStringList expectationBasisNames()
{
    return {tr("Last year"), tr("The trend"), tr("The budget"), tr("Peers")};
}

QStringList peerRuleNames()
{
    return {tr("Automatic"),           tr("Same industry"), tr("Nearest in size"),
            tr("Most similar ratios"), tr("My own pick"),   tr("US industry percentiles")};
}

QStringList findingStatusNames()
{
    return {tr("Open"), tr("Explained"), tr("Needs more work"), tr("Closed")};
}

double Planning::budgetFor(const QString& analytic, int year) const
{
    const auto found = budget.find({analytic, year});
    return found == budget.end() ? missing : found->second;
}

PaperCover Engagement::cover(int year) const
{
    const auto found = covers.find(year);
    return found == covers.end() ? PaperCover() : found->second;
}

void Engagement::put(const Finding& finding)
{
    const auto found = std::ranges::find(findings, finding.id, &Finding::id);
    if (found == findings.end())
        findings.push_back(finding);
    else
        *found = finding;
}

QByteArray storedForm(const Engagement& engagement)
{
    return QJsonDocument(encode(engagement).toObject()).toJson(QJsonDocument::Compact);
}

std::optional<Engagement> engagementFrom(const QByteArray& stored)
{
    Engagement engagement;
    if (!decode(QJsonDocument::fromJson(stored).object(), engagement) || !isInRange(engagement))
        return std::nullopt;
    return engagement;
}

} // namespace tickmark
