#include "ui/report/ReportPage.h"

#include "core/evaluation/Run.h"
#include "core/report/ScreeningReport.h"
#include "core/review/CompanyReview.h"
#include "ui/report/SectionList.h"

#include <QBuffer>
#include <QComboBox>
#include <QFormLayout>
#include <QImageReader>
#include <QLineEdit>
#include <QListView>
#include <QPrintDialog>
#include <QPrinter>
#include <QScrollArea>
#include <QStandardItemModel>
#include <QStringListModel>

namespace tickmark {
namespace {

using Kind = ReportSubject::Kind;

constexpr int previewWidth = 720;

/// A PNG no larger than a letterhead needs.
Result<QByteArray> readLogo(const QString& path)
{
    const QSize most(720, 240);
    QImageReader reader(path);
    QImage image = reader.read();
    if (image.isNull())
        return Error{path, reader.errorString() + '.', tr("Choose a PNG or JPEG image.")};
    if (image.width() > most.width() || image.height() > most.height())
        image = image.scaled(most, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

} // namespace

ReportPage::ReportPage(Shell& shell)
    : Page(shell), m_content(new ContentOrAdvice(this)), m_sections(new SectionList), m_job(shell.workspace())
{
    auto* side = new QWidget;
    side->setFixedWidth(21 * fontMetrics().height());
    auto* sideLayout = new QVBoxLayout(side);
    sideLayout->setContentsMargins({});
    sideLayout->addWidget(buildChoices());
    sideLayout->addWidget(m_sections, 1);
    auto* sheets = new QWidget;
    m_pages = new QVBoxLayout(sheets);
    m_pages->setContentsMargins({});
    m_pages->setSpacing(12);
    auto* columns = new QHBoxLayout;
    columns->addWidget(side);
    columns->addWidget(scrolling(sheets), 1);
    QVBoxLayout* layout = pageLayout(m_content->content());
    layout->addLayout(buildHeader());
    layout->addLayout(columns, 1);

    connect(&m_settling, &QTimer::timeout, this, &ReportPage::storeArrangement);
    connect(m_sections, &SectionList::changed, &m_settling, qOverload<>(&QTimer::start));
    connect(m_sections, &SectionList::unpinAsked, this,
            [this](const QString& id) { workspace().perform(unpinChart(id)); });
    connect(&workspace(), &Workspace::opened, this, [this] {
        m_settling.stop();
        m_subject = {};
        m_draft.reset();
        m_sections->show({});
        showPages({});
    });
}

QLayout* ReportPage::buildHeader()
{
    auto* printButton = new QPushButton(tr("Print…"));
    connect(printButton, &QPushButton::clicked, this, &ReportPage::print);
    QPushButton* pdf = makePrimaryButton(tr("Export PDF…"), "exportPdf");
    connect(pdf, &QPushButton::clicked, this, [this] {
        if (!m_settling.isActive()) {
            askAndExportPdf(shell(), m_subject);
            return;
        }
        m_settling.stop();
        workspace().perform(setArrangement(project(), m_subject, m_sections->arrangement()),
                            [&owner = shell(), subject = m_subject] { askAndExportPdf(owner, subject); });
    });
    m_workbook = new QPushButton(tr("Export workbook…"));
    connect(m_workbook, &QPushButton::clicked, this, [this] { askAndExportWorkbook(shell(), m_subject); });
    auto* header = new QHBoxLayout;
    header->addWidget(makeLabel(tr("Report"), TextRole::Title), 1);
    header->addWidget(printButton);
    header->addWidget(m_workbook);
    header->addWidget(pdf);
    return header;
}

QWidget* ReportPage::buildChoices()
{
    m_kind = new QComboBox;
    m_kind->setObjectName("reportKind");
    m_kind->addItems({tr("Model report"), tr("Company work paper"), tr("Screening list")});
    connect(m_kind, &QComboBox::activated, this, [this](int index) {
        storeArrangement();
        m_subject.kind = Kind(index);
        m_subject.scope = {};
        refresh();
    });
    m_which = new QComboBox;
    m_which->setModel(new QStringListModel(m_which));
    m_which->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    static_cast<QListView*>(m_which->view())->setUniformItemSizes(true);
    connect(m_which, &QComboBox::activated, this, [this] {
        storeArrangement();
        takeSubject();
        compose();
    });
    m_year = new QComboBox;
    m_year->setObjectName("reportYear");
    connect(m_year, &QComboBox::activated, this, [this](int index) {
        storeArrangement();
        m_subject.scope = m_scopes[index];
        compose();
    });
    auto* paper = new QComboBox;
    paper->addItem(tr("A4"), QPageSize::A4);
    paper->addItem(tr("Letter"), QPageSize::Letter);
    paper->setCurrentIndex(paper->findData(preferredPaper()));
    connect(paper, &QComboBox::activated, this, [this, paper] {
        preferPaper(QPageSize::PageSizeId(paper->currentData().toInt()));
        preview();
    });
    m_firm = new QLineEdit;
    m_firm->setObjectName("firm");
    connect(m_firm, &QLineEdit::editingFinished, this, [this] {
        if (const Letterhead before = letterheadOf(project()); m_firm->text() != before.firm)
            workspace().perform(setLetterhead({m_firm->text(), before.logo}));
    });
    m_logo = new QPushButton;
    connect(m_logo, &QPushButton::clicked, this, &ReportPage::askForLogo);

    auto* form = new QFormLayout;
    form->addRow(tr("&Kind"), m_kind);
    form->addRow(tr("&On"), m_which);
    form->addRow(tr("&Year"), m_year);
    form->addRow(tr("&Paper"), paper);
    form->addRow(tr("Fir&m"), m_firm);
    form->addRow(tr("Logo"), m_logo);
    auto* card = new Card;
    card->body()->addLayout(form);
    return card;
}

void ReportPage::showRun(int id)
{
    m_subject = {.run = id};
    refresh();
}

void ReportPage::showWorkPaper(const QString& company, int year)
{
    m_subject = {.kind = Kind::Company, .company = company, .scope = {Scope::Kind::OneYear, year}};
    refresh();
}

void ReportPage::hideEvent(QHideEvent* event)
{
    storeArrangement();
    Page::hideEvent(event);
}

void ReportPage::refresh()
{
    if (project().data->companiesWithActuals().isEmpty() && project().runs.empty()) {
        m_job.cancel();
        m_drawing.reset();
        m_content->showAdvice(tr("Nothing to report yet"), tr("Import statements, or open a sample."),
                              tr("Go to Start"), [this] { shell().showPage(PageId::Start); });
        return;
    }
    m_content->showContent();
    const Letterhead letterhead = letterheadOf(project());
    if (!m_firm->hasFocus())
        m_firm->setText(letterhead.firm);
    m_logo->setText(letterhead.logo.isEmpty() ? tr("Choose an image…") : tr("Remove"));
    listSubjects();
    takeSubject();
    compose();
}

void ReportPage::listSubjects()
{
    if (m_subject.kind == Kind::Run && project().runs.empty())
        m_subject.kind = Kind::Company;
    static_cast<QStandardItemModel*>(m_kind->model())
        ->item(int(Kind::Run))
        ->setEnabled(!project().runs.empty());
    m_kind->setCurrentIndex(int(m_subject.kind));
    m_workbook->setVisible(m_subject.kind == Kind::Company);
    QStringList names;
    qsizetype chosen = 0;
    if (m_subject.kind == Kind::Company) {
        names = project().data->companiesWithActuals();
        chosen = names.indexOf(m_subject.company);
    } else if (m_subject.kind == Kind::Run) {
        for (const RunPtr& run : project().runs | std::views::reverse) {
            chosen = run->id == m_subject.run ? names.size() : chosen;
            names << describeScorer(project(), {Scorer::Kind::Run, run->id});
        }
    } else {
        for (const Scorer& scorer : scorersOf(project())) {
            chosen = scorer == m_subject.scorer ? names.size() : chosen;
            names << describeScorer(project(), scorer);
        }
    }
    static_cast<QStringListModel*>(m_which->model())->setStringList(names);
    m_which->setCurrentIndex(std::max(0, int(chosen)));
}

void ReportPage::takeSubject()
{
    const int index = m_which->currentIndex();
    if (m_subject.kind == Kind::Company)
        m_subject.company = m_which->currentText();
    else if (m_subject.kind == Kind::Run)
        m_subject.run = project().runs.rbegin()[index]->id;
    else
        m_subject.scorer = scorersOf(project())[index];
    listYears();
}

void ReportPage::listYears()
{
    const Panel& panel = project().panel();
    m_scopes = {{Scope::Kind::LatestYear}};
    if (m_subject.kind == Kind::Company && m_which->currentIndex() >= 0) {
        const std::vector<int> years = reviewableYears(*project().data, m_subject.company);
        for (const int year : years | std::views::reverse)
            m_scopes.push_back({Scope::Kind::OneYear, year});
    } else if (m_subject.kind == Kind::Screening) {
        m_scopes.push_back({Scope::Kind::EveryYear});
        for (const int year : panel.years() | std::views::reverse)
            m_scopes.push_back({Scope::Kind::OneYear, year});
    }
    std::erase_if(m_scopes,
                  [](Scope each) { return each.kind == Scope::Kind::OneYear && each.year == noYear; });
    m_year->clear();
    for (const Scope scope : m_scopes) {
        {
            const bool isLatest = scope.kind == Scope::Kind::LatestYear && m_subject.kind == Kind::Company;
            const QString name = isLatest ? tr("The latest") : describeScope(scope);
            m_year->addItem(m_subject.kind == Kind::Run ? tr("As tested") : name);
        }
    }
    m_year->setCurrentIndex(std::max(0, m_year->findText(describeScope(m_subject.scope))));
    m_year->setEnabled(m_scopes.size() > 1);
    m_subject.scope = m_scopes[m_year->currentIndex()];
}

void ReportPage::compose()
{
    m_drawing.reset();
    m_drawn.reset();
    m_draft.reset();
    m_sections->setEnabled(m_sections->isAncestorOf(focusWidget()));
    m_job.start<Document>(
        tr("Composing the report"),
        [project = project(), subject = m_subject](Progress progress) {
            return draftReport(project, subject, progress);
        },
        [this](Result<Document> draft) {
            if (!draft) {
                m_sections->show({});
                showPages({}, draft.error().message());
                return;
            }
            m_draft = std::move(*draft);
            m_sections->setEnabled(true);
            if (!m_settling.isActive())
                m_sections->show(arrangementFor(*m_draft, arrangementOf(project(), m_subject)),
                                 sectionTitles(*m_draft), pinnedSections(project()));
            preview();
        });
}

void ReportPage::preview()
{
    if (!m_draft)
        return;
    m_drawing = std::make_unique<QObject>(this);
    drawInTurns(arranged(*m_draft, m_sections->arrangement()), m_drawing.get(),
                [this](const DrawnPtr& drawn) {
                    m_drawn = drawn;
                    m_job.start<std::vector<QImage>>(
                        {},
                        [drawn, width = qRound(previewWidth * devicePixelRatio())](Progress progress) {
                            return previewPages(*drawn, width, progress);
                        },
                        [this](const Result<std::vector<QImage>>& pages) {
                            showPages(pages ? *pages : std::vector<QImage>());
                        });
                });
}

void ReportPage::showPages(const std::vector<QImage>& pages, const QString& note)
{
    clearLayout(m_pages);
    if (!note.isEmpty())
        m_pages->addWidget(makeLabel(note, TextRole::Notice));
    for (const QImage& page : pages) {
        QPixmap pixmap = QPixmap::fromImage(page);
        pixmap.setDevicePixelRatio(devicePixelRatio());
        auto* sheet = new QLabel;
        sheet->setObjectName("sheet");
        sheet->setPixmap(pixmap);
        m_pages->addWidget(sheet, 0, Qt::AlignHCenter);
        sheet->show();
    }
    m_pages->addStretch();
}

void ReportPage::storeArrangement()
{
    const bool isDue = m_settling.isActive() || sender() == &m_settling;
    m_settling.stop();
    if (isDue)
        workspace().perform(setArrangement(project(), m_subject, m_sections->arrangement()));
}

void ReportPage::askForLogo()
{
    if (!letterheadOf(project()).logo.isEmpty()) {
        workspace().perform(setLetterhead({m_firm->text()}));
        return;
    }
    askWhatToOpen(this, tr("Choose a logo"), tr("Images (*.png *.jpg *.jpeg)"), [this](const QString& path) {
        if (const Result<QByteArray> logo = readLogo(path))
            workspace().perform(setLetterhead({m_firm->text(), *logo}));
        else
            shell().showError(logo.error());
    });
}

void ReportPage::print()
{
    if (!m_drawn)
        return;
    const auto printer = std::make_shared<QPrinter>(QPrinter::HighResolution);
    printer->setPageSize(m_drawn->paper);
    printer->setFullPage(true);
    auto* dialog = new QPrintDialog(printer.get(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QAbstractPrintDialog::PrintPageRange, false);
    connect(dialog, &QDialog::accepted, this, [this, printer, drawn = m_drawn] {
        const auto work = [printer, drawn](Progress progress) {
            return paintPages(*drawn, *printer, progress);
        };
        workspace().start<void>(tr("Printing"), work, this, [this](const Result<void>& printed) {
            if (!printed)
                shell().showError(printed.error());
        });
    });
    dialog->open();
}

} // namespace tickmark
