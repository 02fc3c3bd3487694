#include "core/import/formats/SecExtracts.h"

#include "core/import/Numbers.h"
#include "core/import/formats/Delimited.h"
#include "core/import/formats/Xml.h"
#include "core/statements/Source.h"
#include "core/support/Files.h"
#include "core/support/Text.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QSet>

#include <unordered_map>

namespace tickmark::importing {
namespace {

/// "USD" and "USD/shares" are in dollars; "shares" and "pure" are in no currency.
int currencyOf(const QString& unit, FactSet& set)
{
    const QString code = unit.section('/', 0, 0);
    return code.size() == 3 && code == code.toUpper() ? set.currencies.numberOf(code) : -1;
}

/// A tab-separated file whose columns are found by name, since they vary from year to year.
class NamedColumns
{
public:
    explicit NamedColumns(const QByteArray& text) : m_reader({text.constData(), size_t(text.size())}, '\t', 0)
    {
        m_reader.next();
        m_header = m_reader.fields();
    }

    bool next() { return m_reader.next(); }
    [[nodiscard]] size_t indexOf(std::string_view name) const
    {
        return size_t(std::ranges::find(m_header, name) - m_header.begin());
    }
    [[nodiscard]] bool has(std::initializer_list<std::string_view> names) const
    {
        return std::ranges::all_of(names,
                                   [&](std::string_view name) { return indexOf(name) < m_header.size(); });
    }
    [[nodiscard]] std::string_view at(size_t index) const
    {
        return index < std::min(m_header.size(), m_reader.fields().size()) ? m_reader.fields()[index] : "";
    }
    [[nodiscard]] QString text(std::string_view name) const { return toText(at(indexOf(name))); }

private:
    RecordReader m_reader;
    std::vector<std::string_view> m_header;
};

int wholeNumberIn(std::string_view text)
{
    const double value = readCell({text, true}, NumberFormat::DecimalPoint).value;
    return value >= 0 && value < 1e8 ? int(value) : -1;
}

QDate dateIn(std::string_view digits)
{
    const int number = wholeNumberIn(digits);
    return {number / 10000, number / 100 % 100, number % 100};
}

/// Gives each submission's number. Filers that share a name are told apart by their CIK.
std::unordered_map<std::string_view, int> readSubmissions(NamedColumns& rows, FactSet& set)
{
    std::unordered_map<std::string_view, int> numbers;
    QHash<QString, QString> names;
    QSet<QString> taken;
    while (rows.next()) {
        QString& name = names[rows.text("cik")];
        if (name.isEmpty()) {
            name = rows.text("name");
            if (name.isEmpty() || taken.contains(name))
                name += " (" + rows.text("cik") + ')';
            taken.insert(name);
        }
        numbers[rows.at(rows.indexOf("adsh"))] = int(set.reports.size());
        set.reports.push_back(
            {name, rows.text("form") + ' ' + rows.text("adsh"), dateIn(rows.at(rows.indexOf("filed"))),
             !isAnnualForm(rows.text("form")),
             yearEndMonthOf(QDate::fromString("2000" + rows.text("fye").rightJustified(4, '0'), "yyyyMMdd")),
             rows.text("sic"), codeInRegister("cik", rows.text("cik"))});
    }
    return numbers;
}

} // namespace

Result<FactSet> readCompanyFacts(const QByteArray& json, Progress progress)
{
    TRY_ASSIGN(const QJsonDocument document, parseJson(json));
    const QJsonObject taxonomies = document["facts"].toObject();
    if (taxonomies.isEmpty())
        return Error{{},
                     tr("The JSON has no \"facts\", so it is not an SEC company-facts file."),
                     tr("Use the company-facts file as the SEC gives it, or export the figures as CSV.")};
    FactSet set;
    Names accessions;
    const auto addFact = [&](const QJsonObject& entry, int tag, int currency) -> Result<void> {
        const QString accession = entry["accn"].toString();
        const int report = accessions.numberOf(accession);
        if (report == std::ssize(set.reports))
            set.reports.push_back({document["entityName"].toString(),
                                   entry["form"].toString() + ' ' + accession,
                                   QDate::fromString(entry["filed"].toString(), Qt::ISODate),
                                   !isAnnualForm(entry["form"].toString("10-K")),
                                   0,
                                   {},
                                   codeInRegister("cik", document["cik"].toVariant().toString())});
        const QDate start = QDate::fromString(entry["start"].toString(), Qt::ISODate);
        const QDate end = QDate::fromString(entry["end"].toString(), Qt::ISODate);
        if (!end.isValid() || (entry["start"].isString() && !start.isValid()) ||
            !(entry["val"].isDouble() || entry["val"].isNull()))
            return Error{set.tags.all()[tag], tr("A fact lacks its number, or a date written as 2024-12-31."),
                         tr("Use the company-facts file as the SEC gives it.")};
        if (entry["val"].isDouble())
            set.facts.push_back({report, tag, currency, start.isValid() ? int(start.daysTo(end)) + 1 : 0, end,
                                 entry["val"].toDouble()});
        return {};
    };
    for (auto taxonomy = taxonomies.begin(); taxonomy != taxonomies.end(); ++taxonomy) {
        const QJsonObject tags = taxonomy->toObject();
        for (auto tag = tags.begin(); tag != tags.end(); ++tag) {
            TRY(progress.check());
            const int number = set.tags.numberOf(taxonomy.key() + ':' + tag.key());
            const QJsonObject units = tag->toObject().value("units").toObject();
            for (auto unit = units.begin(); unit != units.end(); ++unit) {
                const int currency = currencyOf(unit.key(), set);
                for (const auto& entry : unit->toArray())
                    TRY(addFact(entry.toObject(), number, currency));
            }
        }
    }
    return set;
}

Result<FactSet> readDataSet(const QByteArray& submissions, const QByteArray& numbers, Progress progress)
{
    NamedColumns reports(submissions);
    NamedColumns rows(numbers);
    if (!reports.has({"adsh", "cik", "name", "form", "filed"}) ||
        !rows.has({"adsh", "tag", "version", "ddate", "qtrs", "uom", "value"}))
        return Error{{},
                     tr("sub.txt and num.txt lack the columns of the SEC's Financial Statement Data Sets."),
                     tr("Import the archive as it was downloaded.")};
    constexpr int mostQuarters = 6; // a first fiscal year may be as long
    FactSet set;
    const std::unordered_map<std::string_view, int> reportOf = readSubmissions(reports, set);
    const size_t adsh = rows.indexOf("adsh"), tag = rows.indexOf("tag"), version = rows.indexOf("version"),
                 end = rows.indexOf("ddate"), quarters = rows.indexOf("qtrs"), unit = rows.indexOf("uom"),
                 value = rows.indexOf("value"), segments = rows.indexOf("segments"),
                 coregistrant = rows.indexOf("coreg");
    // Most rows repeat a tag and a unit, which are then not converted again.
    std::map<std::pair<std::string_view, std::string_view>, int> tags;
    std::unordered_map<std::string_view, int> currencies;
    while (rows.next()) {
        TRY(progress.check());
        const int length = wholeNumberIn(rows.at(quarters));
        if (!rows.at(segments).empty() || !rows.at(coregistrant).empty() || length < 0 ||
            length > mostQuarters)
            continue;
        const auto report = reportOf.find(rows.at(adsh));
        const CellValue figure = readCell({rows.at(value), true}, NumberFormat::DecimalPoint);
        const QDate date = dateIn(rows.at(end));
        if (report == reportOf.end() || !figure.isNumber() || !date.isValid())
            continue;
        // A filer's own tag has the submission for its version.
        const std::string_view taxonomy = rows.at(version) == rows.at(adsh)
                                              ? "own"
                                              : rows.at(version).substr(0, rows.at(version).find('/'));
        const auto [number, isNewTag] = tags.try_emplace({rows.at(tag), taxonomy});
        if (isNewTag)
            number->second = set.tags.numberOf(toText(taxonomy) + ':' + toText(rows.at(tag)));
        const auto [currency, isNewUnit] = currencies.try_emplace(rows.at(unit));
        if (isNewUnit)
            currency->second = currencyOf(toText(rows.at(unit)), set);
        set.facts.push_back(
            {report->second, number->second, currency->second, length * 365 / 4, date, figure.value});
    }
    return set;
}

} // namespace tickmark::importing
