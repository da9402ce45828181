many:
  person: people, persons, team, members, staff, faculty, speakers, presenters, authors, researchers, students, postdocs, alumni, professors, lecturers, instructors, teachers, tutors, trainers, mentors, developers, contributors, maintainers, organizers, organisers, committee, committees, board, trustees, directors, fellows, scientists, investigators, collaborators, associates, assistants, interns, visitors, undergraduates, graduates, candidates, leadership, personnel, employees, founders, editors, artists, chairs, advisors, officers, councillors, engineers, volunteers, who we are, profiles, panelists, postdoctoral, emeriti
  organization: organizations, organisations, institutions, institutes, sponsors, partners, companies, agencies, departments, laboratories, labs, research groups, funders, supporters, publishers, exhibitors, employers, charities, associations, clubs, universities, vendors, suppliers, manufacturers, orgs, ministries
  place: places, locations, venues, branches, libraries, offices, stores, shops, museums, parks, restaurants, cafes, hotels, buildings, campuses, centres, centers, attractions, sights, destinations, churches, beaches, pubs, trails
  publication: publications, papers, journal articles, preprints, proceedings, bibliography, theses, dissertations, technical reports, pubs, manuscripts, book chapters
  book: books, ebooks, novels, textbooks, bookshelf, monographs, reading list
  project: projects, initiatives, grants
  software: software, software tools, tools, apps, applications, packages, plugins, games, frameworks, libs, libraries, repositories, extensions, toolkits, engines, themes, addons
  dataset: datasets, data sets, data, open data, databases, corpora, data catalog, data catalogue
  course: courses, teaching, timetable, trainings, curriculum, course catalog, course catalogue
  event: events, talks, sessions, seminars, workshops, keynotes, lectures, meetups, meetings, conferences, webinars, schedule, programme, program, agenda, calendar, concerts, exhibitions, colloquia, presentations, gigs, performances, whats on, tutorials, screenings, shows
  job: jobs, vacancies, careers, openings, open positions, job offers, job board, job listings, internships, opportunities
  product: products, shop, store, catalog, catalogue, merchandise
  recipe: recipes, cookbook, dishes, cocktails
  recording: music, albums, songs, records, films, movies, dvds, videos, tracks
  none: education, experience, awards, news, blog, blogs, posts, post, tags, tag, categories, category, type, types, topics, topic, search, archives, stories, press, comments, faq, faqs, docs, documentation, manual, api, changelog, releases, announcements, newsletter, series, keywords, help, table of contents, contents, see also, navigation, menu, share, podcast, episodes
one:
  person: person, member, speaker, author, researcher, profile, developer, contributor, instructor, teacher, artist, principal investigator, director, professor
  organization: organization, organisation, institution, sponsor, partner, company, agency, department, publisher, org
  place: place, location, venue, branch, museum, restaurant, hotel, poi
  publication: publication, paper, preprint, thesis, pub
  book: book, ebook
  project: project
  software: tool, app, package, plugin, game, framework
  dataset: dataset, data set
  course: course
  event: event, talk, session, seminar, workshop, keynote, lecture, meetup, meeting, webinar, concert, exhibition, colloquium, presentation, symposium
  job: job, vacancy, career
  product: product
  recipe: recipe
about:
  book: library, libraries, reading, read, fiction, bookshop, bookstore, novel
  publication: research, articles, reports, references, literature
  course: modules, classes, training
  recipe: cooking, kitchen, food, baking
  event: conference, festival, summit
  job: hiring
labels:
  name: name, title, full name, project name, project title, course name, course title, product name, event name, talk title, paper title, book title, dataset name
  author: author, authors, by, written by, creator, creators, created by, developer, developers, developed by, recipe by, writer, co authors
  speaker: speaker, speakers, presenter, presenters, presented by, performer, performers, lecturer, lecturers, instructor, instructors, teacher, teachers, taught by, trainer, tutor, artist, artists, panelists, who
  member: members, member, team, people, participants, researchers, staff, team members, project members, project team, contributors, collaborators, investigators
  leader: manager, director, head, leader, lead, principal investigator, pi, coordinator, project leader, project lead, chair, president, ceo
  editor: editor, editors, edited by
  translator: translator, translated by
  illustrator: illustrator, illustrated by
  date: date, when, year, dates, date and time, date time, day
  start: start, start date, starts, begins, from, period, project period
  end: end, end date, ends, until
  deadline: deadline, closing date, apply by, application deadline, valid through, expires
  published: published, published on, posted, posted on, date posted, publication date, date published, release date, released, issued, publication year, created, date created, first published, added
  modified: updated, last updated, modified, last modified, date modified, last update
  time: time, times, start time
  place: location, office, where, place, room, city, job location, based in, hall
  address: address, postal address, street address, visiting address
  email: email, e mail, mail, email address, contact email
  phone: phone, telephone, tel, phone number, mobile, call
  website: website, web, homepage, home page, url, site, web site, link, project website
  price: price, cost, tickets, ticket, fee, admission, entry, our price, sale price
  salary: salary, pay, compensation, salary range
  role: official title, position, role, job title, designation, rank, function, occupation, title
  organization: affiliation, affiliations, organization, organisation, institution, company, employer, university, institute, department, agency, company name, offered by, provider
  publisher: publisher, published by, publishers, data provider, owner, data owner, imprint
  venue: venue, journal, conference, published in, in, booktitle, proceedings, publication, appeared in
  organizer: organizer, organiser, organized by, organised by, host, hosted by
  funder: funder, funding, funded by, funders, sponsor, funding agency
  brand: brand, manufacturer, make, vendor
  sku: sku, item number, product code, part number, article number, item no
  isbn: isbn, isbn 13, isbn 10, isbn13
  doi: doi
  license: license, licence, licenses, licences, code license, code licenses, licensing, data license
  keywords: keywords, keyword, tags, tag, tagged, topics, key words, subjects, skills, technologies
  category: category, categories, genre, genres, theme, themes, course
  interests: interests, research interests, research areas, research area, expertise, areas of expertise, specialized fields, specialization, specialisation, speciality, specialty, field, fields, research topics, research fields, research focus
  programmingLanguage: programming language, programming languages, code language, code languages, written in
  language: language, languages
  platform: platform, platforms, operating system, operating systems, os
  version: version, latest version, current version
  repository: repository, repositories, source code, code repository, code repositories, repo
  format: format, formats, file format, file type
  coverage: coverage, spatial coverage, geographic coverage
  ingredients: ingredients, ingredient, you will need, what you need, ingredient list
  steps: instructions, directions, method, steps, preparation, procedure
  yield: serves, servings, yield, yields, makes, portions
  prepTime: prep time, prep, preparation time
  cookTime: cook time, cook, cooking time, bake time, baking time
  totalTime: total time, total, ready in, duration
  cuisine: cuisine
  code: code, course code, course number, module code, course id
  credits: credits, ects, credit points, units
  prerequisites: prerequisites, prerequisite
  pages: pages, number of pages, page count
  employment: employment type, job type, contract, contract type, type of contract
  hours: opening hours, opening times, hours
  description: description, summary, abstract, about, overview, synopsis, bio, biography
  citation: citation, recommended citation, cite as, reference
  advisor: advised by, supervised by, supervisor, supervisors, advisor, advisors
markup:
  name: title, name, heading, subheading, headline
  author: author, authors, byline, creator
  speaker: speaker, speakers, presenter, instructor, teacher, lecturer
  date: date, calendar, year, published, pubdate
  place: location, place, room, marker, map, pin, city, locality, geo
  address: address, adr
  phone: phone, tel, telephone
  price: price
  salary: salary
  role: role, position, jobtitle, designation, occupation
  organization: company, affiliation, organization, organisation, org, institution, employer, business, building
  publisher: publisher
  venue: venue, journal, periodical, booktitle, conference
  brand: brand, vendor, manufacturer
  sku: sku
  license: license, licence
  keywords: tags, tag, keywords, keyword, skills
  category: category, categories, genre
  interests: interests
  ingredients: ingredients, ingredient
  steps: instructions, directions, steps
  yield: servings, yield, serves
  description: description, summary, abstract, excerpt, bio
words:
  role: professor, prof, lecturer, reader, researcher, scientist, student, candidate, postdoc, postdoctoral, doctoral, fellow, investigator, director, manager, head, chair, president, officer, engineer, developer, programmer, assistant, associate, coordinator, administrator, secretary, treasurer, technician, analyst, designer, founder, cofounder, ceo, cto, cfo, coo, lead, leader, intern, consultant, specialist, editor, architect, advisor, adviser, librarian, teacher, instructor, dean, phd, undergraduate, technologist, emeritus, scholar, trustee, collaborator, staff, visitor, advocate, msc, mphil, mtech, btech, postgraduate
  standing: committee, board, organizer, organiser, keynote speaker, invited speaker
  organization: university, institute, college, school, laboratory, laboratories, lab, labs, department, ministry, agency, council, foundation, association, society, centre, center, inc, ltd, llc, plc, corp, corporation, company, group, consortium, office, bureau, commission, committee, authority, hospital, academy, press, trust, bank, network, team, project, collaboration, initiative, limited, technologies, solutions, systems
  place: bldg, room, hall, library, auditorium, building, theatre, theater, museum, park, street, road, avenue, square, campus, hotel, church, stage, floor, gallery, centre, center, online, remote, cafe, pub, lounge
  street: street, st, road, rd, avenue, ave, lane, drive, way, square, boulevard, blvd
  venue: proceedings, proc, journal, conference, conf, symposium, workshop, transactions, trans, letters, lett, review, reviews, arxiv, biorxiv, medrxiv, preprint, ieee, acm, springer, annals, bulletin, magazine, thesis, nature, plos, congress, vol, volume, pp
  employment: full time, part time, fulltime, permanent, freelance, contract, internship, temporary
  neutral: our, my, the, all, current, past, former, previous, upcoming, recent, latest, selected, featured, more, other, others, new, list, index, archive, meet, full, main, active, completed, ongoing, finished, browse, available, related, and, of, by, year, page, highlights, highlighted, gold, silver, bronze, platinum, alphabetical, misc, miscellaneous, future, next
  vague: data, tools, shop, catalog, initiatives, themes, tutorials, shows, offices, opportunities, program, classes, modules, references, board, store, sessions, databases, applications, extensions, locations, profiles, reports, editors, chapters, branches, engines
  linking: of, by, in, for, at, from, with, starting, on, to, and
  members: team, members, staff, people, faculty, researchers, students, postdocs, personnel, fellows, assistants, interns, candidates, undergraduates, investigator
  former: alumni, former, past, previous, emeriti
  generic: home, about, about us, contact, contact us, overview, introduction, read more, more, learn more, details, view, download, downloads, pdf, link, links, website, code, slides, preprint, source, paper, demo, video, poster, bibtex, bib, cite, abstract, doi, next, previous, back, top, getting started, installation, install, usage, configuration, examples, example, faq, license, privacy, privacy policy, terms, login, search, untitled, index, tba, tbd, tbc, to be announced, anonymous, unknown, none, n a, not found, page not found, 404, resources, summary, description, features, requirements, contributing, join us, apply, register, reference, notes, background, acknowledgements, acknowledgments, readme, goals, objectives, motivation, github, twitter, email, share
  pause: break, coffee, lunch, dinner, registration, tea, coffee break, lunch break, tea break, breakfast, reception
  cart: add to cart, add to basket, add to bag, buy now, buy, in stock, out of stock, sold out
  by: by
  and: and
  action: read, download, view, see, visit, get, watch, browse, open, go
