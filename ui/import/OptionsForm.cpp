#include "ui/import/OptionsForm.h"

#include "core/import/words/Units.h"
#include "ui/Theme.h"
#include "ui/widgets/Widgets.h"

#include <QComboBox>
#include <QLineEdit>

namespace tickmark::importing {
namespace {

template <typename T>
std::optional<T> choiceIn(const QVariant& value)
{
    return value.isValid() ? std::optional(T(value.toLongLong())) : std::nullopt;
}

template <typename T>
QVariant valueOf(const std::optional<T>& choice)
{
    return choice ? QVariant(qlonglong(*choice)) : QVariant();
}

void showTyped(QComboBox* box, const QString& typed, const QString& found)
{
    box->lineEdit()->setPlaceholderText(found);
    if (!box->hasFocus())
        box->setEditText(typed);
}

bool hasColumn(const ImportPlan& plan, ColumnKind kind)
{
    return std::ranges::any_of(plan.sources, [&](const SourcePtr& source) {
        return std::ranges::count(source->columns, kind,
                                  [](const SourceColumn& each) { return each.column.kind; }) > 0;
    });
}

} // namespace

OptionsForm::OptionsForm(const QStringList& knownCompanies) : m_layout(new QGridLayout(this))
{
    using Value = const QVariant&;
    m_layout->setContentsMargins({});
    m_layout->setColumnStretch(1, 1);
    m_layout->setColumnStretch(3, 1);
    m_company = addField(
        "company", tr("Company"), Setting::Company,
        [this](Value name) { m_options.company = name.toString(); }, true);
    m_orientation = addField("layout", tr("Layout"), Setting::Layout,
                             [this](Value layout) { m_options.layout = choiceIn<Layout>(layout); });
    m_sheet = addField("onlySheet", tr("Sheets"), Setting::Sheet,
                       [this](Value name) { m_options.sheet = name.toString(); });
    m_unit = addField("unit", tr("Unit"), Setting::Scale,
                      [this](Value scale) { m_options.forcedScale = choiceIn<double>(scale); });
    m_currency = addField(
        "currency", tr("Currency"), Setting::None,
        [this](Value code) { m_options.currency = code.toString().toUpper(); }, true);
    m_numbers = addField("numbers", tr("Numbers"), Setting::NumberFormat,
                         [this](Value format) { m_options.numberFormat = choiceIn<NumberFormat>(format); });
    m_dates = addField("dates", tr("Dates"), Setting::DateOrder,
                       [this](Value order) { m_options.dateOrder = choiceIn<DateOrder>(order); });
    m_yearEnd = addField("yearEnd", tr("Year ends in"), Setting::YearEnd,
                         [this](Value month) { m_options.yearEndMonth = month.toInt(); });
    m_year = addField(
        "year", tr("Fiscal year"), Setting::Year,
        [this](Value year) { m_options.year = readPeriod(year.toString()).fiscalYear(); }, true);
    m_encoding = addField("encoding", tr("Encoding"), Setting::Encoding,
                          [this](Value name) { m_text.encoding = name.toString(); });
    m_separator = addField("separator", tr("Separator"), Setting::Separator,
                           [this](Value mark) { m_text.separator = char(mark.toInt()); });
    m_positive = addField("positive", tr("Positive label"), Setting::Positive,
                          [this](Value text) { m_options.positives = text.toStringList(); });
    m_others = addField("others", tr("Not listed"), Setting::OthersClean,
                        [this](Value clean) { m_options.areOthersClean = choiceIn<bool>(clean); });
    m_negativeAssets =
        addField("negativeAssets", tr("Negative assets"), Setting::NegativeAssets,
                 [this](Value answer) { m_options.negativeAssets = choiceIn<NegativeAssets>(answer); });
    m_labelName = addField(
        "labelName", tr("Label"), Setting::None,
        [this](Value name) {
            m_options.labelName = name.toString().isEmpty() ? ImportOptions().labelName : name.toString();
        },
        true);
    m_company->addItems(knownCompanies);
    m_currency->addItems({"USD", "EUR", "GBP", "CNY", "JPY", "INR", "CAD", "AUD", "CHF"});
    m_labelName->addItems({"fraud", "distress"});
    arrange({}, Setting::None);
}

QComboBox* OptionsForm::addField(const QString& name, const QString& label, Setting setting,
                                 const std::function<void(const QVariant&)>& store, bool isTyped)
{
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setEditable(isTyped);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    const auto take = [this, box, store] {
        store(box->isEditable() ? box->currentText().trimmed() : box->currentData());
        emit edited(m_options, m_text);
    };
    connect(box, &QComboBox::activated, this, take);
    if (isTyped)
        connect(box->lineEdit(), &QLineEdit::textEdited, this, take);
    auto* caption = new QLabel(label, this);
    caption->setBuddy(box);
    m_fields.push_back({caption, box, setting});
    return box;
}

void OptionsForm::offer(QComboBox* box, const QString& found, const Choices& choices, const QVariant& chosen)
{
    box->clear();
    box->addItem(found.isEmpty() ? tr("Not stated") : tr("%1 (as found)").arg(found));
    for (const auto& [text, value] : choices)
        box->addItem(text, value);
    box->setCurrentIndex(chosen.isValid() ? std::max(0, box->findData(chosen)) : 0);
}

void OptionsForm::presentFigures(const ImportPlan& plan)
{
    const ImportLog& log = plan.log;
    Choices units;
    for (const double scale : usualScales())
        units.emplace_back(scaleName(scale), qlonglong(scale));
    QStringList stated;
    for (const double scale : log.statedScales)
        stated += scaleName(scale);
    offer(m_unit, stated.join(", "), units, valueOf(m_options.forcedScale));
    if (stated.isEmpty() && m_options.scale)
        m_unit->setItemText(0, scaleName(*m_options.scale));

    const SourceColumn* currency =
        plan.sources.empty() ? nullptr : plan.sources.front()->find(ColumnKind::Currency, {});
    showTyped(m_currency, m_options.currency,
              currency ? currency->column.levels.join(", ") : tr("Not stated"));
    const Choices formats{{"1,234.5", 0LL}, {"1.234,5", 1LL}};
    offer(m_numbers,
          log.numberFormat && !m_options.numberFormat ? formats[int(*log.numberFormat)].first : QString(),
          formats, valueOf(m_options.numberFormat));
    offer(m_dates, {}, {{tr("Day first"), 0LL}, {tr("Month first"), 1LL}}, valueOf(m_options.dateOrder));
    offer(m_negativeAssets, {}, {{tr("Are right"), 0LL}, {tr("Have their signs reversed"), 1LL}},
          valueOf(m_options.negativeAssets));
    Choices months;
    for (int month = 1; month <= 12; ++month)
        months.emplace_back(QLocale().standaloneMonthName(month), month);
    offer(m_yearEnd, {}, months, m_options.yearEndMonth);
    showTyped(m_year, m_options.year == noYear ? QString() : QString::number(m_options.year),
              tr("Not stated"));
}

void OptionsForm::present(const ImportPlan& plan, const ImportOptions& options, const TextOptions& text)
{
    m_options = options;
    m_text = text;
    const Setting asked = plan.problem ? plan.problem->setting : Setting::None;
    const ImportLog& log = plan.log;
    const TextOptions used = plan.input ? plan.input->text : TextOptions();
    showTyped(m_company, options.company, log.company);
    const Choices layouts{{tr("A record a row"), 0LL}, {tr("Statements"), 1LL}};
    const bool isFacts = log.layout == Layout::Facts;
    offer(m_orientation, isFacts || options.layout ? QString() : layouts[int(log.layout)].first, layouts,
          valueOf(options.layout));
    Choices sheets;
    for (size_t sheet = 0; plan.input && sheet < plan.input->sheets.size(); ++sheet)
        sheets.emplace_back(plan.input->sheets[sheet].name(), plan.input->sheets[sheet].name());
    offer(m_sheet, {}, sheets, options.sheet);
    m_sheet->setItemText(0, tr("All"));
    presentFigures(plan);

    Choices encodings;
    for (const char* name : {"UTF-8", "UTF-16LE", "windows-1252", "windows-1250", "windows-1251", "GB18030",
                             "Big5", "Shift_JIS", "EUC-KR"})
        encodings.emplace_back(name, QString(name));
    offer(m_encoding, text.encoding.isEmpty() ? used.encoding : QString(), encodings, text.encoding);
    const Choices separators{
        {tr("Comma"), int(',')}, {tr("Semicolon"), int(';')}, {tr("Tab"), int('\t')}, {tr("Bar"), int('|')}};
    const auto separator =
        std::ranges::find(separators, QVariant(int(used.separator)), &Choices::value_type::second);
    offer(m_separator, separator == separators.end() || text.separator ? QString() : separator->first,
          separators, int(text.separator));

    Choices values;
    for (const QString& value : log.labelValues)
        values.emplace_back(value, value);
    offer(m_positive, options.positives.isEmpty() ? log.positive : QString(), values,
          options.positives.value(0));
    offer(m_others, {}, {{tr("Are clean"), 1LL}, {tr("Are unknown"), 0LL}}, valueOf(options.areOthersClean));
    showTyped(m_labelName, options.labelName, {});

    const bool isList = std::ranges::count(plan.sources, SourceKind::Annotations, &Source::kind) > 0;
    const bool hasAmounts =
        hasColumn(plan, ColumnKind::Item) || (plan.problem && asked != Setting::OthersClean);
    const bool isProse = plan.input && !plan.input->prose.isEmpty();
    const bool isUndated =
        hasAmounts && !plan.sources.empty() && plan.sources.front()->rows.front().year == noYear;
    std::set<QComboBox*> hidden;
    for (const auto& [box, matters] : std::initializer_list<std::pair<QComboBox*, bool>>{
             {m_company, !log.company.isEmpty()},
             {m_orientation, !isFacts && !isProse},
             {m_sheet, sheets.size() > 1},
             {m_unit, hasAmounts && !isFacts},
             {m_currency, hasAmounts && !isFacts},
             {m_numbers, log.numberFormat.has_value()},
             {m_dates, options.dateOrder.has_value()},
             {m_yearEnd, options.yearEndMonth || log.layout == Layout::Statements},
             {m_year, options.year != noYear || isUndated},
             {m_encoding, !plan.input || !used.encoding.isEmpty()},
             {m_separator, !plan.input || used.separator},
             {m_positive, !values.empty()},
             {m_negativeAssets, log.hasNegativeAssets},
             {m_others, isList},
             {m_labelName, isList && values.empty() && hasColumn(plan, ColumnKind::Label)}}) {
        if (!matters)
            hidden.insert(box);
    }
    arrange(hidden, asked);
    // Only at first, since a later question must not take the keyboard from a user who is typing.
    if (const auto field = std::ranges::find(m_fields, asked, &Field::setting);
        !std::exchange(m_hasPresented, true) && asked != Setting::None && field != m_fields.end())
        field->box->setFocus();
}

void OptionsForm::arrange(const std::set<QComboBox*>& hidden, Setting setting)
{
    for (int place = 0; const Field& field : m_fields) {
        const bool isAsked = setting != Setting::None && field.setting == setting;
        const bool isShown = isAsked || !hidden.contains(field.box) || field.box->hasFocus();
        field.label->setStyleSheet(
            QString(isAsked ? "font-weight: 600; color: %1" : "color: %1")
                .arg((isAsked ? Theme::current().concern : Theme::current().muted).name()));
        for (int part = 0; QWidget * widget : std::initializer_list<QWidget*>{field.label, field.box}) {
            m_layout->removeWidget(widget);
            if (isShown)
                m_layout->addWidget(widget, place / 2, place % 2 * 2 + part++);
            widget->setVisible(isShown);
        }
        place += isShown;
    }
}

} // namespace tickmark::importing
