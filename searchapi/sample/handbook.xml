<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Quillmoor Handbook</sitename>
    <dbname>handbook</dbname>
    <base>https://handbook.example.org/wiki/Quillmoor_Instruments</base>
    <generator>MediaWiki 1.39.0</generator>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Quillmoor Instruments</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="770" xml:space="preserve">{{Infobox company
| name = Quillmoor Instruments
| founded = 2011
| employees = 412
| products = Weather stations, river gauges, soil probes
}}
'''Quillmoor Instruments''' builds weather stations and river gauges for farms, ports and water authorities. The company is fictional, and this handbook is a sample wiki.

== What we make ==
Our hardware is the [[Kestrel weather station]] and the [[Heron river gauge]]. Both send their readings to the [[Telemetry platform]], where customers see charts and set alerts.

== Using this handbook ==
New colleagues should begin with [[Onboarding]]. Anyone may edit any page. Search before you create one, because someone may have covered the subject under another name, and follow the [[Writing style guide]].
[[Category:Company]]</text>
    </revision>
  </page>
  <page>
    <title>Expense claims</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1069" xml:space="preserve">{{Infobox policy
| owner = Finance
| applies to = All employees
}}
An '''expense claim''' is how you get reimbursed for money that you spent on company business out of your own pocket. Claims are made in the finance portal.

== Submitting a claim ==
Submit your claim within 30 days of the purchase. Attach a photo of the itemised receipt to every expense. A card statement is not accepted as a receipt. Choose the cost centre of the team that benefited.&lt;ref&gt;[https://example.org/finance/expense-policy Expense policy]&lt;/ref&gt;

== Approval ==
Your line manager approves each claim. Claims above €1,000 also need approval from the finance team. Nobody may approve their own expenses.

== Payment ==
Approved claims are paid into your bank account with the next monthly [[Payroll|salary]]. Purchases in a foreign currency are converted at the exchange rate on the day of purchase.

== What you cannot claim ==
The company does not reimburse parking fines, speeding tickets or your daily commute. The current expense rules took effect on 1 March 2024.
[[Category:Finance]]</text>
    </revision>
  </page>
  <page>
    <title>Getting reimbursed</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="943" xml:space="preserve">If you paid for something for work with your own money, you can '''get reimbursed''' by filing an expense claim in the finance portal.

You have 60 days after the purchase to submit the claim. Every expense needs a picture of its itemised receipt attached. Finance will not accept a card statement instead of a receipt.

== Who signs it off ==
Each claim goes to your line manager for approval. The finance team must also approve any claim over €1000.

== When the money arrives ==
Once a claim is approved, the money reaches your bank account together with your next salary. Fines, speeding tickets and commuting are never reimbursed. These expense rules have been in effect since April 1, 2024.

== Lost receipts ==
Ask the seller for a duplicate first. If that fails, sign a missing receipt declaration, which is allowed twice a year.&lt;ref&gt;[https://example.org/finance/missing-receipt Missing receipt declaration]&lt;/ref&gt;
[[Category:How-to]]</text>
    </revision>
  </page>
  <page>
    <title>Parental leave</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="831" xml:space="preserve">{{Infobox policy
| owner = People team
| applies to = Employees after probation
}}
'''Parental leave''' is paid time away from work after the birth or adoption of a child. Every parent is entitled to 20 weeks on full pay, whatever their gender.

== Taking the leave ==
The leave can be split into up to three blocks. All of it must be used before the child's second birthday. Tell your manager and the People team at least 8 weeks before the leave starts.&lt;ref&gt;[https://example.org/people/family-policy Family policy]&lt;/ref&gt;

== While you are away ==
[[Pension plan|Pension]] contributions and [[health insurance]] continue during the leave. You keep earning [[annual leave]] as usual.

== Returning to work ==
You return to the same job. For the first month back, parents may work four days a week on full salary.
[[Category:Leave]]</text>
    </revision>
  </page>
  <page>
    <title>Time off for new parents</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="679" xml:space="preserve">Having a baby or adopting a child? '''New parents''' of any gender get 20 weeks of fully paid parental leave.

You need not take it in one go: parents can divide the leave into as many as three blocks. Whatever is left expires when the child turns two. Give the People team and your manager 8 weeks of notice before you start your leave.

Your health insurance and pension contributions carry on while you are on leave. Your job is kept for you, and in your first month back you can work a four-day week with no cut in salary.

== Facilities ==
Larger offices have a lockable nursing room with a fridge. Reserve it through the calendar, like any other room.
[[Category:Benefits]]</text>
    </revision>
  </page>
  <page>
    <title>Code review</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="865" xml:space="preserve">'''Code review''' is the check by a second engineer that every change gets before it is merged into the main branch. Its purpose is to catch defects and to spread knowledge of the code.

== For authors ==
Keep each pull request small, ideally under 400 changed lines. Explain in the description why the change is needed and how you tested it. Make sure that [[continuous integration]] passes before you request a review.

== For reviewers ==
Respond to a review request within one working day. Look at correctness, tests and readability, and leave formatting to the linter. Comment on the code, never on the person. Prefix optional suggestions with "nit".

== Approval ==
One approval is enough to merge most changes. Changes to the bootloader or to billing need two approvals.&lt;ref&gt;[https://example.org/engineering/owners Code owners]&lt;/ref&gt;
[[Category:Engineering]]</text>
    </revision>
  </page>
  <page>
    <title>Reviewing pull requests</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="847" xml:space="preserve">No change is merged to the main branch until another engineer has '''reviewed the pull request'''. We review code to find defects early and so that knowledge of the code is shared.

== Opening one ==
Small pull requests get better reviews, so aim for fewer than 400 lines changed. The description should say why you made the change and how it was tested. Wait for continuous integration to pass before asking for a review.

== Giving feedback ==
Reviewers should answer a request in one working day. Concentrate on whether the code is correct, tested and readable, since the linter handles formatting. Write "nit" in front of a suggestion that is optional. If a thread goes back and forth three times, settle it on a call.

Most changes can be merged with a single approval, but billing and bootloader changes require two.
[[Category:Engineering]]</text>
    </revision>
  </page>
  <page>
    <title>Lost or stolen devices</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="761" xml:space="preserve">A '''lost or stolen device''' is a security incident, because company laptops and phones give access to customer data. Nobody is blamed for reporting a loss.

== What to do ==
# Report the loss to the IT helpdesk immediately, even at night or at the weekend.
# Change your account password from another device.
# If the device was stolen, report the theft to the police and send IT the crime reference number.

== What IT does ==
IT locks the device and wipes it remotely. All its sessions and certificates are revoked. A replacement laptop is normally ready within 2 working days.&lt;ref&gt;[https://example.org/it/device-loss Device loss procedure]&lt;/ref&gt;

== If it turns up ==
Do not switch on a recovered device. Hand it to IT for inspection.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Missing laptop or phone</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="710" xml:space="preserve">If your company '''laptop or phone is missing''', whether lost or stolen, treat it as a security incident: the device can access customer data. You will not be blamed for reporting it.

Tell the IT helpdesk about the loss straight away, including at weekends and at night. Then use another device to change the password of your account. A theft must also be reported to the police, and IT needs the crime reference number.

The helpdesk will remotely lock and wipe the device. Expect a replacement laptop in 2 working days. Should you recover the device later, leave it switched off and give it to IT to inspect.

When you are abroad, the nearest office can lend you a spare until you get home.
[[Category:IT]]</text>
    </revision>
  </page>
  <page>
    <title>Referral bonus</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="735" xml:space="preserve">The '''referral bonus''' rewards employees who recommend a candidate whom the company goes on to hire. The bonus is €2,000 before tax for each hire.

== Making a referral ==
Enter the candidate in the recruiting system before they apply. Ask for their consent before you share their CV. Referred candidates go through the same [[Interviewing|interviews]] as everyone else.

== Payment ==
Half of the bonus is paid when the new hire starts, and the other half when they pass [[probation]]. You must still be employed on the payment date.

== Who is eligible ==
Recruiters, directors and the hiring manager for the role cannot receive the bonus. If two employees refer the same candidate, the first referral counts.
[[Category:Hiring]]</text>
    </revision>
  </page>
  <page>
    <title>Recommending a friend for a job</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2025-10-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="669" xml:space="preserve">Know someone who would do well here? '''Recommend the candidate''', and if we hire them you earn a referral bonus of €2,000 before tax.

Get your friend's consent before sharing their CV. Add the candidate to the recruiting system before they apply, or the referral will not count. A referred candidate has the same interviews as any other applicant.

You are paid half the bonus when the new hire starts and the rest once they have passed probation. The hiring manager, directors and recruiters are not eligible for a bonus.

Open roles are listed on the careers site.&lt;ref&gt;[https://example.org/careers Careers]&lt;/ref&gt; Internships do not qualify.
[[Category:Benefits]]</text>
    </revision>
  </page>
  <page>
    <title>Sick leave</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2025-05-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="712" xml:space="preserve">'''Sick leave''' is paid time off when you are too ill to work, physically or mentally. It does not come out of your [[annual leave]].

== Reporting sickness ==
Tell your manager by 10:00 on the first day that you are ill. You do not have to say what the illness is. Record the absence in the people portal when you return.

== Medical certificates ==
A doctor's note is required when you are sick for more than 3 days in a row. Send the note to the People team and not to your manager.

== Long illness ==
Full pay continues for 12 weeks of sickness in any year. After that, income protection insurance pays two thirds of salary. An occupational health adviser helps to plan a gradual return.
[[Category:Leave]]</text>
    </revision>
  </page>
  <page>
    <title>Calling in sick</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="526" xml:space="preserve">{{Merge to|Sick leave|date=May 2025}}
When you are too ill to work, '''call in sick''' and rest. Sick days are paid and are not taken from your annual leave.

Message your manager by 10:00 on your first day of illness. There is no need to say what illness you have. If you are off sick for more than 3 days in a row, the People team needs a note from your doctor.

Please stay away from the office while you are contagious. If you are due to be [[On-call rotation|on call]], ask the secondary to take over.
[[Category:How-to]]</text>
    </revision>
  </page>
  <page>
    <title>Release checklist</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="890" xml:space="preserve">The '''release checklist''' lists the steps for shipping a new version of the device firmware. The release captain works through it in order and records each step in the release ticket.

== Before the release ==
* Cut a release branch and freeze it to everything but fixes.
* Run the soak test on the rooftop rig for 48 hours.
* Check that a device can be downgraded to the previous version.
* Write the release notes and send them to [[Customer support|support]].

== Rolling out ==
* Sign the firmware image with the production key.
* Send the update to 5% of devices and watch the crash rate for one day.
* Widen the rollout to the whole fleet if the crash rate is flat.

== Afterwards ==
Tag the commit, merge the release branch back and close the ticket. Never start a rollout on a Friday.&lt;ref&gt;[https://example.org/engineering/rollouts Rollout dashboard]&lt;/ref&gt;
[[Category:Engineering]]</text>
    </revision>
  </page>
  <page>
    <title>Shipping firmware</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="756" xml:space="preserve">The '''release checklist''' lists the steps for shipping a new version of the device firmware. The release captain works through it in order and records each step in the release ticket.

== Before the release ==
* Cut a release branch and freeze it to everything but fixes.
* Run the soak test on the rooftop rig for 48 hours.
* Check that a device can be downgraded to the previous version.
* Write the release notes and send them to support.

== Rolling out ==
* Sign the firmware image with the production key.
* Send the update to 5% of devices and watch the crash rate for one day.
* Widen the rollout to the whole fleet if the crash rate is flat.

Solar-powered units postpone the download until their battery is half full.
[[Category:Firmware team]]</text>
    </revision>
  </page>
  <page>
    <title>VPN</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="925" xml:space="preserve">The company '''VPN''' (virtual private network) is an encrypted tunnel that lets you reach internal systems from outside the office network. You need it for the build servers, the staging environment and the finance portal. Email and chat work without it.

== Setting up ==
Install the VPN client from the software centre. Enter vpn.example.org as the gateway address. Sign in with your company account and confirm with your [[Two-factor authentication|security key]].

== Using it ==
A VPN session expires after 12 hours. Only traffic to internal systems goes through the tunnel. Personal computers are not allowed to connect.

== Troubleshooting ==
If the connection fails on hotel or airport Wi-Fi, switch the client to TCP mode. If internal names do not resolve, disconnect and connect again. Otherwise send the client's log to the [[IT helpdesk]].&lt;ref&gt;[https://example.org/it/vpn-status VPN status]&lt;/ref&gt;
[[Category:IT]]</text>
    </revision>
  </page>
  <page>
    <title>Remote network access</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="633" xml:space="preserve">'''Remote access''' to internal systems from outside the office goes through the company VPN, an encrypted tunnel. The staging environment, build servers and finance portal all require it, while chat and email do not.

== First connection ==
Get the VPN client from the software centre and install it. The gateway address is vpn.example.org. Log in with your company account, then touch your security key to confirm.

== Limits ==
Sessions on the VPN end after 12 hours. You may not connect from a personal computer. Contractors get access only when their sponsor requests it, and it lapses with their contract.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Connecting from home</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="519" xml:space="preserve">To '''connect from home''' to internal systems such as the build servers, staging or the finance portal, turn on the VPN. You do not need the VPN for email or chat.

The software centre has the VPN client. After installing it, type vpn.example.org as the gateway, sign in to your company account and confirm with the security key. The session expires after 12 hours, so expect to sign in each morning.

Some hotel Wi-Fi blocks the connection, and switching the client to TCP mode usually fixes that.
[[Category:How-to]]</text>
    </revision>
  </page>
  <page>
    <title>Business travel</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="955" xml:space="preserve">{{Infobox policy
| owner = Finance
| applies to = Employees and contractors
}}
'''Business travel''' is any trip for work away from your usual office. Get your manager's agreement before booking, and use the travel desk so that the trip is insured.

== Trains and flights ==
Take the train when the journey is under six hours. Fly economy class, and book at least two weeks ahead where you can.

== Driving your own car ==
You may drive your own car when public transport is impractical, for example to carry equipment to a site. Mileage is paid at €0.30 per kilometre. Your car insurance must cover business use.

== Hotels ==
{| class="wikitable"
! Destination !! Limit per night
|-
| Capital cities || €180
|-
| Elsewhere || €130
|}

== Meals ==
A daily allowance of €45 covers meals on overnight trips. Everything else goes on an [[Expense claims|expense claim]].&lt;ref&gt;[https://example.org/finance/travel Travel desk]&lt;/ref&gt;
[[Category:Finance]]</text>
    </revision>
  </page>
  <page>
    <title>Mileage</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="285" xml:space="preserve">'''Mileage''' is paid at €0.30 per kilometre when you drive your own car on a business trip. The insurance on your car has to cover business use. Note the odometer reading at the start and end of each drive. Tolls and car park fees are refunded on top.

{{Stub}}
[[Category:Finance]]</text>
    </revision>
  </page>
  <page>
    <title>Incident response</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>1021</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1224" xml:space="preserve">'''Incident response''' is how we handle an outage or a fault that harms customers. Anyone may declare an incident, and a false alarm costs nothing.

== Severity ==
{| class="wikitable"
! Level !! Meaning !! Response
|-
| Critical || Flood alerts are not delivered || At once, day or night
|-
| Major || Readings are delayed || Within an hour
|-
| Minor || A feature is degraded || Next working day
|}

== Roles ==
The [[On-call rotation|on-call engineer]] acts as incident commander until relieved. The commander coordinates and does not debug. A second person updates the status page every half hour.

== Postmortems ==
Every critical or major incident gets a written postmortem within 5 working days. The postmortem is blameless: it asks how the system allowed the failure and not who made a mistake. It contains a timeline, the impact on customers, the contributing causes and a list of actions. Each action has one owner and a due date. Finished postmortems are discussed at the weekly engineering meeting.&lt;ref&gt;[https://example.org/engineering/postmortem-template Postmortem template]&lt;/ref&gt;

== Drills ==
Twice a year we rehearse by failing over the [[Telemetry platform]] to its standby region.
[[Category:Operations]]</text>
    </revision>
  </page>
  <page>
    <title>Writing a postmortem</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="446" xml:space="preserve">Every critical or major incident gets a written '''postmortem''' within 5 working days. The postmortem is blameless: it asks how the system allowed the failure and not who made a mistake.

It contains a timeline, the impact on customers, the contributing causes and a list of actions. Give each action a single owner and a due date. Finished postmortems are discussed at the weekly engineering meeting. Write all times in UTC.
[[Category:How-to]]</text>
    </revision>
  </page>
  <page>
    <title>Station</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2025-10-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="287" xml:space="preserve">'''Station''' may refer to:
* [[Kestrel weather station]], our main product
* A docking station, described under [[Laptops and equipment]]
* A calibration station in the lab, described under [[Sensor calibration]]
* A first aid station, described under [[Fire safety]]
{{Disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Bicycle parking</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2025-05-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="96" xml:space="preserve">Every office has a locked '''bicycle''' shed that opens with your badge.
[[Category:Facilities]]</text>
    </revision>
  </page>
  <page>
    <title>Annual leave</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="637" xml:space="preserve">'''Annual leave''' is your paid holiday. Full-time employees have 28 days a year in addition to local public holidays, and part-time staff have a proportional share.

== Booking ==
Request holiday in the people portal. For a break longer than a week, ask a month ahead so that the team can arrange cover. Managers may refuse only when too many colleagues are already away.

== Carrying over ==
Up to five unused days move into the next year and lapse at the end of March. Days are paid out only when you [[Leaving the company|leave the company]]. We encourage everyone to take two unbroken weeks each summer or winter.
[[Category:Leave]]</text>
    </revision>
  </page>
  <page>
    <title>Sabbaticals</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="551" xml:space="preserve">A '''sabbatical''' is a long break for study, travel, volunteering or rest. It is open to people with five years of continuous service.

The break lasts between two and six months. The first month is paid and the remainder is unpaid. You may not work for a competitor in the meantime.

== Applying ==
Write a short proposal half a year in advance, with a handover plan for your projects. The head of your department decides. Accounts are suspended during the break, so that you are truly away, and share options pause their vesting.
[[Category:Leave]]</text>
    </revision>
  </page>
  <page>
    <title>Payroll</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="645" xml:space="preserve">'''Payroll''' runs once a month. Salaries arrive on the 25th, or on the working day before when that falls on a weekend.

== Payslips ==
Payslips appear in the people portal two days before payday. They show gross pay, income tax, social security and [[Pension plan|pension]] deductions. A yearly tax statement follows each February.

== Changes and mistakes ==
New bank details must be entered by the 15th to apply in the same month. Payroll never accepts them by email, as this is a common [[Phishing|fraud]]. An underpayment is corrected by a separate transfer. An overpayment is recovered in instalments agreed with you.
[[Category:Finance]]</text>
    </revision>
  </page>
  <page>
    <title>Purchase orders</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="751" xml:space="preserve">A '''purchase order''' commits the company to buy goods or services from a supplier. Raise one before the supplier starts work, since invoices without an order number are returned unpaid.

== Quotes ==
Orders above €10,000 need three competing quotes. Single-source components are exempt when the hardware lead explains why.

== New suppliers ==
Procurement verifies a new supplier's registration, bank details and sanctions status. Software vendors also fill in a [[Data protection|privacy]] questionnaire.&lt;ref&gt;[https://example.org/finance/suppliers Supplier register]&lt;/ref&gt;

== Invoices ==
Confirm delivery when the goods arrive. Accounts payable matches the invoice against the order and the delivery note before settling it.
[[Category:Finance]]</text>
    </revision>
  </page>
  <page>
    <title>Pension plan</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="659" xml:space="preserve">The '''pension plan''' is a defined-contribution retirement fund that you join automatically on your first day.

{| class="wikitable"
! You pay !! The company pays
|-
| 3% of salary || 5% of salary
|-
| 5% or more || 8% of salary
|}

Savings go into a diversified default fund that shifts towards bonds as retirement approaches. You can pick other funds, transfer in an older pension and name a beneficiary on the provider's site.&lt;ref&gt;[https://example.org/people/pension Pension provider]&lt;/ref&gt; The pot remains yours if you change employer. The company cannot give investment advice, but pays for one session with an independent adviser.
[[Category:Benefits]]</text>
    </revision>
  </page>
  <page>
    <title>Health insurance</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="600" xml:space="preserve">Private '''health insurance''' covers hospital treatment, specialist consultations, physiotherapy and counselling. The company pays the premium, which counts as a taxable benefit in most countries.

== Family members ==
Partners and children can be added at the group rate each November, or within a month of a marriage or birth.

== Getting treatment ==
Phone the insurer for an authorisation code before you see a specialist. The clinic then bills the insurer directly. Dental care and glasses are capped at €400 a year. The company never learns who was treated or for what.
[[Category:Benefits]]</text>
    </revision>
  </page>
  <page>
    <title>Onboarding</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="662" xml:space="preserve">'''Onboarding''' covers a new colleague's first month. The manager prepares a plan and picks a buddy from another team.

== First day ==
Collect your badge and [[Laptops and equipment|laptop]] at reception. Bring proof of your right to work. Your buddy shows you around and takes you to lunch.

== First week ==
Set up the [[password manager]] and read about [[data protection]]. Everyone, whatever their role, assembles one [[Kestrel weather station]] in the workshop and keeps it.

== First month ==
Listen to a morning of [[customer support]] calls, and agree your goals for [[probation]]. Fix one thing in this handbook that confused you.
[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Probation</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="561" xml:space="preserve">'''Probation''' is the trial period at the start of a contract, in which both sides find out whether the job is a good fit. It lasts three months unless local law sets a shorter term.

Your manager holds a check-in at the halfway point and puts any concerns in writing, so that the outcome is never a surprise. During the trial either side can end the contract with a week's notice.

At the end you receive a letter that confirms the appointment. The period can be extended once, for instance when a long absence left too little to judge by.
[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Leaving the company</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="588" xml:space="preserve">To '''resign''', talk to your manager and then confirm in writing. The notice period is in your contract.

== Handover ==
List your open projects, recurring duties and the documents that you own, and find each a successor. The People team offers a confidential exit conversation.

== Last day ==
Return your badge, keys and equipment. Accounts close at the end of the afternoon. The final payslip includes any untaken holiday.

== References ==
We confirm job titles and dates of employment to future employers on request. Former colleagues are welcome to apply again.
[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Interviewing</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="626" xml:space="preserve">We use structured '''interviews''': every applicant for a role gets the same questions, scored against a rubric written beforehand.

== Stages ==
# A half-hour screening call with a recruiter.
# A practical exercise that resembles the real job.
# A panel conversation about past work and collaboration.

== For interviewers ==
Shadow two interviews before leading one. Submit your scorecard before reading anyone else's. Never ask about age, religion, health or family plans. Offer adjustments, such as extra time, to every applicant. Those who reach the panel get feedback by phone, whatever the decision.
[[Category:Hiring]]</text>
    </revision>
  </page>
  <page>
    <title>Performance reviews</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2025-10-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="648" xml:space="preserve">'''Performance reviews''' take place each spring and autumn. They look back at results and set goals for the next half year.

You write a self-assessment and nominate three peers to give feedback. Your manager drafts a summary against the career ladder.&lt;ref&gt;[https://example.org/people/ladder Career ladder]&lt;/ref&gt; Managers then compare their ratings in a joint session to keep standards even between departments.

== Promotion and pay ==
Promotions are decided in the autumn round, for people who already work at the next level. Raises apply from January. If you disagree with a rating, you can appeal to your manager's manager.
[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Hybrid working</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2025-05-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="588" xml:space="preserve">'''Hybrid working''' lets you divide your week between home and an office. Each team chooses two anchor days on which it meets in person.

== Hours ==
Be reachable between ten and three in your own time zone, and arrange the rest as suits you. Nobody is expected to answer messages in the evening.

== Home workspace ==
A one-off grant of €500 pays for a desk, chair or lamp. Complete the ergonomic self-check once you are set up.

== Working abroad ==
For tax reasons, stays in another country are limited to twenty working days a year and must be registered first.
[[Category:People]]</text>
    </revision>
  </page>
  <page>
    <title>Laptops and equipment</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>1037</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="654" xml:space="preserve">Everyone chooses a '''laptop''' from the standard catalogue, with a docking station, monitor, keyboard and headset. Machines are renewed every four years.

Disks are encrypted and operating system updates install automatically. Light personal use is fine, but family members should not use the machine.

== Repairs ==
Bring a cracked screen or swollen battery to the [[IT helpdesk]] and not to a high-street shop, which would void the warranty. Field engineers can ask for a rugged waterproof tablet.

== Recycling ==
Retired machines are erased and donated to schools. For a machine that has gone missing, see [[Lost or stolen devices]].
[[Category:IT]]</text>
    </revision>
  </page>
  <page>
    <title>IT helpdesk</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="601" xml:space="preserve">The '''IT helpdesk''' looks after accounts, printers, meeting room screens and software licences. Open a ticket in the service portal, or visit the walk-up desk in the morning.&lt;ref&gt;[https://example.org/it/portal Service portal]&lt;/ref&gt;

A good ticket says what you tried, what you expected and what happened, with a screenshot of any error. Tickets that stop someone from working are handled first, and the others in order of arrival.

An emergency phone line is staffed around the clock, and its number is printed on the back of your badge. Technicians will never ask for your password.
[[Category:IT]]</text>
    </revision>
  </page>
  <page>
    <title>Password manager</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="590" xml:space="preserve">The '''password manager''' generates and stores a different random password for each service. Work credentials must not be kept in a browser, spreadsheet or notebook.

== Your master passphrase ==
Choose five unrelated words that you use nowhere else. Print the recovery kit and keep it at home, because administrators cannot read your private vault.

== Sharing ==
Put team logins in a shared vault and never paste them into chat. Rotate them when a member moves on. Keys that servers use belong in the secrets store instead. We do not force regular password changes.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Two-factor authentication</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="575" xml:space="preserve">'''Two-factor authentication''' protects an account even when its password has leaked. It is mandatory for single sign-on.

Each person is issued two hardware security keys. Register both, carry one and lock the spare in a drawer. An authenticator app is acceptable for outside services that do not support keys. Codes by text message are not, since phone numbers can be hijacked.

== Locked out ==
If both keys are gone, a technician verifies your identity on a video call and issues a temporary code. Deny any prompt that you did not trigger yourself.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Phishing</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>1041</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="601" xml:space="preserve">'''Phishing''' is a message that impersonates someone you trust in order to steal credentials or money. Typical signs are urgency, secrecy, an unexpected attachment and a sender's domain that is off by one letter.

Common lures here are fake parcel notices, shared documents and a director who suddenly needs gift cards. Verify an unusual request by calling a number that you already know.

== Reporting ==
Press the report button in your mail program, which lets the security team remove the message from every inbox. If you have already clicked, say so at once: minutes matter.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Data protection</title>
    <ns>0</ns>
    <id>42</id>
    <revision>
      <id>1042</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="641" xml:space="preserve">'''Data protection''' law governs any information about an identifiable person, including the coordinates of a station on a private farm. Collect only what a task needs.

{| class="wikitable"
! Record !! Kept for
|-
| Unsuccessful job applications || 6 months
|-
| Support conversations || 2 years
|-
| Invoices || 10 years
|}

People may ask to see, correct or erase what we hold on them. Forward such a request to the privacy officer on the day that it arrives, because a legal deadline starts running.&lt;ref&gt;[https://example.org/legal/privacy Privacy notice]&lt;/ref&gt; Use synthetic records for testing and demonstrations.
[[Category:Security]]</text>
    </revision>
  </page>
  <page>
    <title>Continuous integration</title>
    <ns>0</ns>
    <id>43</id>
    <revision>
      <id>1043</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="616" xml:space="preserve">'''Continuous integration''' compiles and tests every commit automatically. The pipeline runs static analysis, unit tests and finally hardware-in-the-loop tests on a rack of real circuit boards.

== A red build ==
Whoever breaks the build reverts first and investigates afterwards. A test that fails at random is quarantined and gets a ticket, as retrying only hides the fault.

== Speed ==
The pipeline should finish in a quarter of an hour. Dependencies and compiler output are cached between runs. Artifacts from branches are deleted after a fortnight, while those from tags are archived.
[[Category:Engineering]]</text>
    </revision>
  </page>
  <page>
    <title>On-call rotation</title>
    <ns>0</ns>
    <id>44</id>
    <revision>
      <id>1044</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="585" xml:space="preserve">The '''on-call rotation''' makes sure that an engineer can always be paged. A shift lasts one week and changes hands on Tuesday at noon.

The primary acknowledges a page within ten minutes, failing which it escalates to the secondary. Stay sober and near a reliable connection. Each alert links to a runbook, and one that needs no action should be deleted.

== Compensation ==
A shift earns a stipend of €350. After a disturbed night, take the morning off. Swap shifts freely as long as the schedule is updated. For real outages, follow [[Incident response]].
[[Category:Operations]]</text>
    </revision>
  </page>
  <page>
    <title>Kestrel weather station</title>
    <ns>0</ns>
    <id>45</id>
    <revision>
      <id>1045</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="620" xml:space="preserve">{{Infobox product
| launched = 2013
| power = Solar panel and battery
| weight = 2.4 kg
}}
The '''Kestrel''' measures air temperature, humidity, pressure, rainfall and wind. Growers use it to predict frost and to time spraying.

Its ultrasonic anemometer has no moving parts. Rain is counted by a tipping bucket, whose funnel should be cleared of leaves each autumn.

== Siting ==
Mount the mast over short grass, well away from buildings and trees, and align the arrow with true north. Spikes on the rim keep birds from perching.&lt;ref&gt;[https://example.org/products/kestrel Kestrel data sheet]&lt;/ref&gt;
[[Category:Products]]</text>
    </revision>
  </page>
  <page>
    <title>Heron river gauge</title>
    <ns>0</ns>
    <id>46</id>
    <revision>
      <id>1046</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="655" xml:space="preserve">{{Infobox product
| launched = 2018
| power = Lithium battery
| range = 15 m
}}
The '''Heron''' hangs under a bridge and measures the water level by radar, so floating debris and silt cannot damage it. Water authorities rely on it for flood warnings.

It normally reports every quarter of an hour, and every minute when the river rises quickly. A satellite modem takes over if the mobile network fails in a storm.

== Installation ==
Survey the bracket against the local datum, and aim the beam clear of piers. Work above water always needs two people and life jackets.&lt;ref&gt;[https://example.org/products/heron Heron data sheet]&lt;/ref&gt;
[[Category:Products]]</text>
    </revision>
  </page>
  <page>
    <title>Sensor calibration</title>
    <ns>0</ns>
    <id>47</id>
    <revision>
      <id>1047</id>
      <timestamp>2025-10-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="592" xml:space="preserve">'''Calibration''' compares each sensor with a reference instrument that is traceable to national standards. It happens at the factory, and again every second year for customers with a service contract.

Thermometers are immersed in a stirred bath at three temperatures. Humidity probes sit above saturated salt solutions, and anemometers go into the wind tunnel. The resulting coefficients are written to the sensor's memory and printed on a certificate.

A sensor that has drifted beyond its tolerance is scrapped, and its owner is told which past readings are suspect.
[[Category:Products]]</text>
    </revision>
  </page>
  <page>
    <title>Telemetry platform</title>
    <ns>0</ns>
    <id>48</id>
    <revision>
      <id>1048</id>
      <timestamp>2025-05-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="611" xml:space="preserve">The '''telemetry platform''' receives readings from devices in the field, stores them and raises alerts.

== Architecture ==
Devices publish to a message broker. A validation service flags impossible values and writes the rest to a time-series database. Dashboards and the public API read from replicas. A device that loses coverage buffers its readings and uploads them later, so consumers must tolerate late data.

== Retention ==
Raw readings are downsampled to hourly averages after three years. Snapshots are copied nightly to a standby region, and a restore is tested every month.
[[Category:Engineering]]</text>
    </revision>
  </page>
  <page>
    <title>Customer support</title>
    <ns>0</ns>
    <id>49</id>
    <revision>
      <id>1049</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="576" xml:space="preserve">'''Customer support''' answers questions from owners and installers by phone and email, in six languages. Agents follow the sun from Asia to the Americas.

Ask for the serial number first, and look at the unit's battery voltage and signal strength before suggesting a site visit. Most silent stations have a dirty solar panel.

== Returns ==
Hardware has a three-year warranty. Issue a return number and ship the exchange unit without waiting for the faulty one. Lightning and livestock damage are excluded, though agents may make a goodwill exception.
[[Category:Operations]]</text>
    </revision>
  </page>
  <page>
    <title>Fire safety</title>
    <ns>0</ns>
    <id>50</id>
    <revision>
      <id>1050</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="585" xml:space="preserve">When the '''fire alarm''' sounds, leave by the nearest marked exit and walk to the assembly point. Do not use the lifts or go back for belongings. Wardens in yellow vests sweep each floor and count heads.

Anyone who would need help on the stairs can agree a personal evacuation plan. Hosts are responsible for their visitors.

== Workshops ==
Charge lithium cells only in the steel cabinet, and unplug soldering irons when you walk away. Extinguishers and a first aid station are beside each workshop door. Tackle a fire only if it is smaller than a waste bin.
[[Category:Facilities]]</text>
    </revision>
  </page>
  <page>
    <title>Writing style guide</title>
    <ns>0</ns>
    <id>51</id>
    <revision>
      <id>1051</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="547" xml:space="preserve">The '''style guide''' keeps our manuals and this handbook easy to read for people whose first language is not English.

* Put the most important point first.
* Prefer short sentences and the active voice.
* Spell out an abbreviation where it first appears.
* Use metric units, and write the month as a word.
* Give every image a text alternative.

== One page for each subject ==
Link to an explanation instead of repeating it, because copies drift apart. When two pages cover the same ground, merge them and leave a redirect.
[[Category:Company]]</text>
    </revision>
  </page>
  <page>
    <title>Lisbon office</title>
    <ns>0</ns>
    <id>52</id>
    <revision>
      <id>1052</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="755" xml:space="preserve">{{Infobox office
| city = Lisbon
| country = Portugal
| opened = 2016
| desks = 64
}}
The '''Lisbon office''' is a [[Quillmoor Instruments]] site in Lisbon, Portugal. It opened in 2016 and has 64 desks. It is home to the firmware team.

== Getting there ==
The entrance is at 18 Sardine Wharf. The nearest public transport stop is Tile Museum. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Tagus and Douro. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Tallinn office</title>
    <ns>0</ns>
    <id>53</id>
    <revision>
      <id>1053</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="762" xml:space="preserve">{{Infobox office
| city = Tallinn
| country = Estonia
| opened = 2019
| desks = 38
}}
The '''Tallinn office''' is a [[Quillmoor Instruments]] site in Tallinn, Estonia. It opened in 2019 and has 38 desks. It is home to the cloud platform team.

== Getting there ==
The entrance is at 7 Juniper Yard. The nearest public transport stop is Old Ropeworks. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Birch and Amber. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Leeds office</title>
    <ns>0</ns>
    <id>54</id>
    <revision>
      <id>1054</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="757" xml:space="preserve">{{Infobox office
| city = Leeds
| country = England
| opened = 2011
| desks = 120
}}
The '''Leeds office''' is a [[Quillmoor Instruments]] site in Leeds, England. It opened in 2011 and has 120 desks. It is home to the hardware design team.

== Getting there ==
The entrance is at 42 Bobbin Lane. The nearest public transport stop is Canal Basin. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Aire and Wharfe. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Nairobi office</title>
    <ns>0</ns>
    <id>55</id>
    <revision>
      <id>1055</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="761" xml:space="preserve">{{Infobox office
| city = Nairobi
| country = Kenya
| opened = 2020
| desks = 22
}}
The '''Nairobi office''' is a [[Quillmoor Instruments]] site in Nairobi, Kenya. It opened in 2020 and has 22 desks. It is home to the field installation team.

== Getting there ==
The entrance is at 5 Acacia Court. The nearest public transport stop is Arboretum Gate. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Tana and Mara. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Osaka office</title>
    <ns>0</ns>
    <id>56</id>
    <revision>
      <id>1056</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="756" xml:space="preserve">{{Infobox office
| city = Osaka
| country = Japan
| opened = 2021
| desks = 16
}}
The '''Osaka office''' is a [[Quillmoor Instruments]] site in Osaka, Japan. It opened in 2021 and has 16 desks. It is home to the component sourcing team.

== Getting there ==
The entrance is at 31 Lantern Arcade. The nearest public transport stop is Castle Moat. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Maple and Plum. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Halifax office</title>
    <ns>0</ns>
    <id>57</id>
    <revision>
      <id>1057</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="761" xml:space="preserve">{{Infobox office
| city = Halifax
| country = Canada
| opened = 2017
| desks = 29
}}
The '''Halifax office''' is a [[Quillmoor Instruments]] site in Halifax, Canada. It opened in 2017 and has 29 desks. It is home to the marine sales team.

== Getting there ==
The entrance is at 90 Schooner Quay. The nearest public transport stop is Ferry Terminal. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Fundy and Sable. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Valparaíso office</title>
    <ns>0</ns>
    <id>58</id>
    <revision>
      <id>1058</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="779" xml:space="preserve">{{Infobox office
| city = Valparaíso
| country = Chile
| opened = 2022
| desks = 12
}}
The '''Valparaíso office''' is a [[Quillmoor Instruments]] site in Valparaíso, Chile. It opened in 2022 and has 12 desks. It is home to the vineyard accounts team.

== Getting there ==
The entrance is at 14 Pelican Steps. The nearest public transport stop is Upper Funicular. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Andes and Atacama. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Dunedin office</title>
    <ns>0</ns>
    <id>59</id>
    <revision>
      <id>1059</id>
      <timestamp>2025-10-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="774" xml:space="preserve">{{Infobox office
| city = Dunedin
| country = New Zealand
| opened = 2018
| desks = 18
}}
The '''Dunedin office''' is a [[Quillmoor Instruments]] site in Dunedin, New Zealand. It opened in 2018 and has 18 desks. It is home to the customer support team.

== Getting there ==
The entrance is at 3 Albatross Terrace. The nearest public transport stop is Botanic Garden. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Kea and Tui. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Graz office</title>
    <ns>0</ns>
    <id>60</id>
    <revision>
      <id>1060</id>
      <timestamp>2025-05-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="754" xml:space="preserve">{{Infobox office
| city = Graz
| country = Austria
| opened = 2014
| desks = 45
}}
The '''Graz office''' is a [[Quillmoor Instruments]] site in Graz, Austria. It opened in 2014 and has 45 desks. It is home to the calibration team.

== Getting there ==
The entrance is at 26 Clocktower Passage. The nearest public transport stop is Market Bridge. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Mur and Enns. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Pune office</title>
    <ns>0</ns>
    <id>61</id>
    <revision>
      <id>1061</id>
      <timestamp>2025-06-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="753" xml:space="preserve">{{Infobox office
| city = Pune
| country = India
| opened = 2023
| desks = 52
}}
The '''Pune office''' is a [[Quillmoor Instruments]] site in Pune, India. It opened in 2023 and has 52 desks. It is home to the mobile apps team.

== Getting there ==
The entrance is at 61 Banyan Park. The nearest public transport stop is University Circle. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Monsoon and Deccan. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.

== Emergencies ==
Read [[Fire safety]] on your first visit. The assembly point is shown on the plan beside each exit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Portugal office</title>
    <ns>0</ns>
    <id>62</id>
    <revision>
      <id>1062</id>
      <timestamp>2025-07-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="638" xml:space="preserve">{{Infobox office
| city = Lisbon
| country = Portugal
| opened = 2016
| desks = 64
}}
The '''Portugal office''' is a [[Quillmoor Instruments]] site in Lisbon, Portugal. It opened in 2016 and has 64 desks. It is home to the firmware team.

== Getting there ==
The entrance is at 18 Sardine Wharf. The nearest public transport stop is Tile Museum. Visitors sign in at reception and wear a badge at all times.

== Facilities ==
The building is open on weekdays from 07:00 to 20:00. The meeting rooms are called Tagus and Douro. Desks and rooms are booked through the calendar. The kitchen has free coffee, tea and fruit.
[[Category:Offices]]</text>
    </revision>
  </page>
  <page>
    <title>Annual report 2021</title>
    <ns>0</ns>
    <id>63</id>
    <revision>
      <id>1063</id>
      <timestamp>2025-08-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="638" xml:space="preserve">The '''annual report for 2021''' sums up the financial year of [[Quillmoor Instruments]] that ended on 31 December 2021.

== Results ==
Revenue was €21.4 million. The company shipped 14,200 devices and ended the year with 268 employees. The accounts were audited and approved by the board without reservation.&lt;ref&gt;[https://example.org/reports/2021 Full accounts for 2021]&lt;/ref&gt;

== Highlights ==
The main event of the year was the opening of the [[Osaka office]]. As in every year, a tenth of the profit was shared equally among all staff.

== Outlook ==
The first goal for 2022 is to shorten delivery times.
[[Category:Annual reports]]</text>
    </revision>
  </page>
  <page>
    <title>Annual report 2022</title>
    <ns>0</ns>
    <id>64</id>
    <revision>
      <id>1064</id>
      <timestamp>2025-09-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="633" xml:space="preserve">The '''annual report for 2022''' sums up the financial year of [[Quillmoor Instruments]] that ended on 31 December 2022.

== Results ==
Revenue was €26.9 million. The company shipped 17,900 devices and ended the year with 311 employees. The accounts were audited and approved by the board without reservation.&lt;ref&gt;[https://example.org/reports/2022 Full accounts for 2022]&lt;/ref&gt;

== Highlights ==
The main event of the year was the satellite modem for the Heron. As in every year, a tenth of the profit was shared equally among all staff.

== Outlook ==
The first goal for 2023 is to enter South America.
[[Category:Annual reports]]</text>
    </revision>
  </page>
  <page>
    <title>Annual report 2023</title>
    <ns>0</ns>
    <id>65</id>
    <revision>
      <id>1065</id>
      <timestamp>2025-10-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="631" xml:space="preserve">The '''annual report for 2023''' sums up the financial year of [[Quillmoor Instruments]] that ended on 31 December 2023.

== Results ==
Revenue was €33.1 million. The company shipped 22,600 devices and ended the year with 370 employees. The accounts were audited and approved by the board without reservation.&lt;ref&gt;[https://example.org/reports/2023 Full accounts for 2023]&lt;/ref&gt;

== Highlights ==
The main event of the year was the launch of the mobile app. As in every year, a tenth of the profit was shared equally among all staff.

== Outlook ==
The first goal for 2024 is to halve warranty returns.
[[Category:Annual reports]]</text>
    </revision>
  </page>
  <page>
    <title>Annual report 2024</title>
    <ns>0</ns>
    <id>66</id>
    <revision>
      <id>1066</id>
      <timestamp>2025-05-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="636" xml:space="preserve">The '''annual report for 2024''' sums up the financial year of [[Quillmoor Instruments]] that ended on 31 December 2024.

== Results ==
Revenue was €38.7 million. The company shipped 25,300 devices and ended the year with 412 employees. The accounts were audited and approved by the board without reservation.&lt;ref&gt;[https://example.org/reports/2024 Full accounts for 2024]&lt;/ref&gt;

== Highlights ==
The main event of the year was the national flood warning contract. As in every year, a tenth of the profit was shared equally among all staff.

== Outlook ==
The first goal for 2025 is to release a soil probe.
[[Category:Annual reports]]</text>
    </revision>
  </page>
  <page>
    <title>Holiday</title>
    <ns>0</ns>
    <id>67</id>
    <redirect title="Annual leave" />
    <revision>
      <id>1067</id>
      <timestamp>2025-06-22T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" xml:space="preserve">#REDIRECT [[Annual leave]]</text>
    </revision>
  </page>
  <page>
    <title>Maternity leave</title>
    <ns>0</ns>
    <id>68</id>
    <redirect title="Parental leave" />
    <revision>
      <id>1068</id>
      <timestamp>2025-07-01T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="28" xml:space="preserve">#REDIRECT [[Parental leave]]</text>
    </revision>
  </page>
  <page>
    <title>2FA</title>
    <ns>0</ns>
    <id>69</id>
    <redirect title="Two-factor authentication" />
    <revision>
      <id>1069</id>
      <timestamp>2025-08-08T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="39" xml:space="preserve">#REDIRECT [[Two-factor authentication]]</text>
    </revision>
  </page>
  <page>
    <title>Hotels</title>
    <ns>0</ns>
    <id>70</id>
    <redirect title="Business travel" />
    <revision>
      <id>1070</id>
      <timestamp>2025-09-15T09:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="36" xml:space="preserve">#REDIRECT [[Business travel#Hotels]]</text>
    </revision>
  </page>
</mediawiki>
